#pragma once

#include <filesystem>

#include "attune/formats/manners.hpp"
#include "attune/perception.hpp"

namespace attune::voice {

/// Lessons with no recordings: many synthetic voices say runs of the listed words in each manner,
/// whose name is the label. Throws InputError for a bad list.
std::vector<VoiceLesson> mimic(const std::filesystem::path& word_list,
                               const std::map<std::string, Manner>& manners, std::uint64_t seed,
                               const Work& work);

}  // namespace attune::voice
