// What a saved result of `count`, `solve` or `pairs` says, as claims that can be checked.
#pragma once

#include "commands/request/context.h"
#include "commands/verify/claims.h"

namespace pegs::command {

// Throws InputError if the JSON is no such result, or does not say what its board was.
std::vector<Claim> claims_in(const Json& saved, const std::string& file, RequestContext& context);

}  // namespace pegs::command
