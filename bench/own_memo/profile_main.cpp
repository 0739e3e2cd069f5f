#include <pegs/memo.h>

#include "app/command_line.h"
#include "app/processes.h"
#include "app/terminal.h"

namespace pegs {

int run_profile_program(int argc, char** argv, const std::vector<MemoStrategy>& own) {
  app::catch_interrupts();
  return static_cast<int>(app::guarded(
      [&] {
        try {
          for (const MemoStrategy& strategy : own) add_memo_strategy(strategy);
        } catch (const InputError& error) {
          throw Error(Error::Kind::kBadInput, error.what());
        }
        std::vector<std::string> words{argv + 1, argv + argc};
        if (words == std::vector<std::string>{app::kProfileTask}) return app::work_for_parent();
        words.insert(words.begin(), "profile");
        const app::Invocation invocation = app::parse_command_line(words);
        if (!invocation.request.command.empty())
          return app::ask_at_terminal(invocation.request, invocation.progress);
        app::print(invocation.help);
        return app::Exit::kDone;
      },
      {argv + 1, argv + argc}));
}

}  // namespace pegs
