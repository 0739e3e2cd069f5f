// From the words of a command line to a request.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "app/program.h"
#include "engine/messages/messages.h"

namespace pegs::app {
namespace {

using Kind = OptionHelp::Kind;

// The commands that a person would run.
const std::map<std::string, std::string> kExamples{
    {"count", R"(Examples:
  pegs count english                       every game from the centre
  pegs count triangle --start all          every start, and the totals
  pegs count english --finish d4 --only winning --levels
  pegs count triangle --only chance        how often random play wins
  pegs count english --memo none --depth 9
  pegs count french --start d3 --memory 1G --work-dir work
  pegs count my-board.txt --json)"},
    {"forecast", "Example:\n  pegs forecast wiegleb"},
    {"solve", R"(Examples:
  pegs solve english --finish d4
  pegs solve triangle --start c5 --shortest --boards
  pegs solve english --finish d4 --shortest --svg game.svg
  pegs solve wiegleb --finish e5 --shortest --work-dir work
  pegs solve french --fewest-pegs
  pegs solve english --most-pegs
  pegs solve triangle --all --limit 10
  pegs solve english --plain --order compass --memo hash
  pegs solve frogs:2,2 --plain --trace)"},
    {"replay", R"(Examples:
  pegs replay english d2-d4 b3-d3
  pegs replay triangle --numbers 1 "4 to 1, 6 to 4"
  pegs solve english | pegs replay english -)"},
    {"pairs", "Examples:\n  pegs pairs english\n  pegs pairs triangle --shortest"},
    {"table build", "Example:\n  pegs table build english --finish d4 english.table"},
    {"table ask", "Example:\n  echo .xxxxxxxxxxxxxx | pegs table ask triangle.table"},
    {"table sample", R"(Examples:
  pegs table sample english.table --start d4 --limit 10
  pegs table sample english.table --pegs 12 --seed 7)"},
    {"table export", "Example:\n  pegs table export triangle.table --start a1"},
    {"profile", R"(Examples:
  pegs profile english
  pegs profile english --workload count --memo none,hash,bitfield
  pegs profile english --workload depth --depth 8..12 --memo hash,bitfield --threads 1,2
  pegs profile english --workload first --memo cache --cache-size 1K..1M --svg cache.svg
  pegs profile triangle:6 --workload count --by-level)"},
    {"verify", "Examples:\n  pegs verify\n  pegs verify french --full\n  pegs verify result.json"},
    {"boards", ""},
};

constexpr const char* kAboutAll = R"(Examples:
  pegs count english
  pegs solve triangle --start a1 --shortest
  pegs count --help

Exit codes: 0 done, 1 a definite no, 2 bad input, 3 a limit was reached, 130 interrupted.)";

Error bad_usage(const std::string& message) { return {Error::Kind::kBadInput, message}; }

// CLI11 only parses the words. The library checks their values, and which go together.
void add_option(const OptionHelp& known, CLI::App& command, Request& request) {
  const std::string name = shell_name(known.name);
  const bool positional = !name.starts_with('-');
  const auto take = [&request, known](const CLI::results_t& values) {
    for (const std::string& value : values) {
      if (known.kind != Kind::kSwitch) {
        request.options.emplace(known.name, value);
      } else if (&value == &values.back() && CLI::detail::to_flag_value(value) > 0) {
        request.options.emplace(known.name, "");
      }
    }
    return true;
  };
  CLI::Option* added =
      command.add_option(name, take, known.help)->type_name(known.shape)->required(known.required);
  if (known.kind == Kind::kSwitch) added->expected(0);
  if (positional && known.kind == Kind::kList) added->expected(1, -1)->allow_extra_args();
  if (!positional) added->take_all()->group(known.group);
}

// The innermost command that was typed, and its whole name.
std::pair<const CLI::App*, std::string> chosen(const CLI::App& app) {
  const CLI::App* command = app.get_subcommands().front();
  if (command->get_subcommands().empty()) return {command, command->get_name()};
  return {command->get_subcommands().front(),
          command->get_name() + ' ' + command->get_subcommands().front()->get_name()};
}

void refuse_extras(const CLI::App& app, const std::vector<ShellCommand>& commands) {
  const std::vector<std::string> extras = app.remaining(true);
  if (extras.empty()) return;
  const std::string& word = extras.front();
  if (app.get_subcommands().empty()) {
    const auto names = strings_of(commands, [](const ShellCommand& known) { return known.command.name; });
    throw bad_usage("there is no command " + in_quotes(word) + "; " + suggest_or_list(word, names));
  }
  const auto [command, name] = chosen(app);
  std::vector<std::string> names;
  for (const CLI::Option* known : command->get_options()) {
    if (!known->get_lnames().empty()) names.push_back("--" + known->get_lnames().front());
  }
  const auto flag = closest(word.substr(0, word.find('=')), names);
  const std::string typed = "pegs " + name;
  throw bad_usage("'" + typed + "' does not take " + in_quotes(word) + "; " +
                  (flag ? "did you mean " + *flag + "?" : "see '" + typed + " --help'"));
}

}  // namespace

std::vector<ShellCommand> shell_commands() {
  std::vector<ShellCommand> all;
  for (CommandHelp& command : commands()) {
    if (!kExamples.contains(command.name)) continue;
    std::erase_if(command.options, [](const OptionHelp& known) { return known.group == "Programs"; });
    if (std::ranges::count(command.options, "time_limit", &OptionHelp::name) != 0)
      command.options.push_back(
          {"progress", Kind::kSwitch, "", "Show progress even when not on a terminal", "Output"});
    all.push_back({command, kExamples.at(command.name)});
  }
  all.push_back(
      {{"serve",
        "Play, watch and explore in a browser",
        {{"port", Kind::kValue, "N", "The port on this machine, or 0 for any free one (8337)", "Options"},
         {"json", Kind::kSwitch, "", "Print JSON", "Output"}}},
       "Example:\n  pegs serve --port 9000"});
  return all;
}

std::string shell_name(const std::string& name) {
  static const std::map<std::string, std::string> kPositional{
      {"board", "BOARD"}, {"moves", "MOVES"}, {"table", "TABLE"}, {"positions", "FILE"}};
  return kPositional.contains(name) ? kPositional.at(name) : as_flag(name, "");
}

Invocation parse_command_line(const std::vector<std::string>& words) {
  Invocation invocation;
  const std::vector<ShellCommand> commands = shell_commands();
  CLI::App app("Exact counts and solutions for peg solitaire.", "pegs");
  app.allow_extras()->require_subcommand(0, 1)->get_formatter()->column_width(34);
  app.set_version_flag("--version", "pegs " + version_in_full(), "Print the version");
  auto tables = [&, made = static_cast<CLI::App*>(nullptr)]() mutable -> CLI::App& {
    if (made == nullptr)
      made = app.add_subcommand("table", "Build a stored table of solutions, and use it")->group("Commands");
    return *made;
  };
  for (const auto& [known, examples] : commands) {
    const std::string last_word = known.name.substr(known.name.find(' ') + 1);
    CLI::App& command = *(last_word == known.name ? app : tables())
                             .add_subcommand(last_word, known.summary)
                             ->group("Commands");
    if (std::ranges::count(words, last_word) == 0)
      continue;  // Declaring options is most of a small job's time.
    for (const OptionHelp& each : known.options) add_option(each, command, invocation.request);
  }
  // Newer versions of CLI11 would reflow a footer, and so the examples are not given as one.
  const auto help = [&] {
    const std::string name = app.get_subcommands().empty() ? "" : chosen(app).second;
    const auto known =
        std::ranges::find(commands, name, [](const ShellCommand& one) { return one.command.name; });
    const std::string text = app.help();
    const std::string examples = name.empty() ? kAboutAll : known == commands.end() ? "" : known->examples;
    return text.substr(0, text.find_last_not_of('\n') + 1) + (examples.empty() ? "" : "\n\n") + examples +
           '\n';
  };
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::CallForVersion& call) {
    return {.help = std::string(call.what()) + '\n'};
  } catch (const CLI::CallForHelp&) {
    return {.help = help()};
  } catch (const CLI::ParseError& error) {
    refuse_extras(app, commands);
    throw bad_usage(printable(error.what()) + "; --help shows how to use the command");
  } catch (const std::invalid_argument&) {
    throw bad_usage("a switch such as --json takes no value; --help shows how to use the command");
  }
  refuse_extras(app, commands);
  if (app.get_subcommands().empty()) return {.help = help()};
  invocation.request.command = chosen(app).second;
  if (invocation.request.command == "table")
    throw bad_usage("'pegs table' needs one of build, ask, sample and export");
  invocation.progress = invocation.request.options.erase("progress") > 0;
  return invocation;
}

}  // namespace pegs::app
