#include <pegs/memo.h>

#include "app/program.h"

namespace pegs {

int run_profile_program(int argc, char** argv, const std::vector<MemoStrategy>& own) {
  return app::run_main(argc, argv, [&](std::vector<std::string> words) {
    try {
      for (const MemoStrategy& strategy : own) add_memo_strategy(strategy);
    } catch (const InputError& error) {
      throw Error(Error::Kind::kBadInput, error.what());
    }
    if (words == std::vector<std::string>{app::kProfileTask}) return app::work_for_parent();
    words.insert(words.begin(), "profile");
    return app::run_invocation(app::parse_command_line(words));
  });
}

}  // namespace pegs
