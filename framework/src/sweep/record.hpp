#pragma once

#include "sweep/plan.hpp"

namespace attune::sweep {

/// What is needed to repeat a sweep, as sweep.json has it: the version, command, seeds and
/// settings, and a hash of each file that it reads and of the program itself.
Value make_record(const Plan& plan);

/// Throws InputError, naming the difference, unless the folder was begun with an equal record.
void require_same_sweep(const std::filesystem::path& folder, const Value& record);

/// Writes sweep.json, resolved.json, and a copy of each YAML file under files/.
void write_record(const Plan& plan, const Value& record);

}  // namespace attune::sweep
