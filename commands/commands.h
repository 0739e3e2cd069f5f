// The table of the commands and their options.
#pragma once

#include "commands/request/context.h"
#include "commands/request/options.h"

namespace pegs::command {

struct Command {
  const char* name;
  const char* summary;
  void (*declare)(Options&, Arguments&);
  Status (*run)(const Arguments&, RequestContext&);
};

std::span<const Command> all_commands();

// The other commands are declared in their folders.
Status run_boards(const Arguments& arguments, RequestContext& context);
Status run_profile(const Arguments& arguments, RequestContext& context);
Status run_verify(const Arguments& arguments, RequestContext& context);

// Throws InputError for an option whose value the others would leave without effect.
void refuse_ineffective_options(const Arguments& arguments);

}  // namespace pegs::command
