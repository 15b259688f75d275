#pragma once

#include "attune/settings.hpp"
#include "runtime/part.hpp"

namespace attune {

/// The name of the file that holds the model of a part's recipe.
std::string name_in_cache(const Part& part);

/// Loads the model of a part's recipe from the cache, training it first if it is not there.
/// Of several processes that want one model, one trains it and the others wait.
void load_from_cache(Part& part, const Settings& settings);

}  // namespace attune
