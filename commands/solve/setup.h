// A request's options as the solver takes them, with the known solution replayed and the work folder open.
#pragma once

#include "commands/request/job.h"
#include "enumerate/sweep/folder/work_folder.h"

namespace pegs::command {

class SolveSetup {
 public:
  // Throws InputError.
  SolveSetup(const Job& job, const Arguments& arguments, RequestContext& context);

  const SolveOptions& options() const { return options_; }

 private:
  std::unique_ptr<WorkFolder> folder_;
  SolveOptions options_;
};

// Returns `result` with the options in its messages named as the caller writes them.
SolveResult spell_options(SolveResult result, const RequestContext& context);

}  // namespace pegs::command
