// How a work folder names its job and its problems. Both are part of the format.
#pragma once

#include <span>

#include "engine/problem.h"

namespace pegs {

// Two counts may share a folder's files exactly if these texts are equal.
std::string describe_job(std::span<const Problem> problems, std::string_view question, bool symmetry,
                         bool usual_split);

// What the names of a problem's files start with.
std::string name_in_folder(const PegProblem& problem);

}  // namespace pegs
