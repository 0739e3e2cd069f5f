// A build tool: writes the manual page and the shell completions from the command line's own definitions.
#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "app/program.h"
#include "engine/messages/messages.h"

namespace pegs::app {
namespace {

std::string roff(std::string_view text) { return replaced(text, "-", "\\-"); }

std::string man_page(const std::vector<ShellCommand>& commands) {
  std::string page = fmt::format(R"(.TH PEGS 1 "" "pegs {}"
.SH NAME
pegs \- exact counts and solutions for peg solitaire
.SH SYNOPSIS
.B pegs
.I COMMAND
.RI [ BOARD ]
.RI [ FLAGS ]
.SH COMMANDS
)",
                                 version_in_full());
  for (const auto& [command, examples] : commands) {
    page += fmt::format(".SS pegs {}\n{}.\n", command.name, command.summary);
    for (const OptionHelp& flag : command.options)
      page +=
          fmt::format(".TP\n\\fB{}\\fR {}\n{}\n", roff(shell_name(flag.name)), flag.shape, roff(flag.help));
    if (!examples.empty()) page += ".PP\n.nf\n" + roff(examples) + "\n.fi\n";
  }
  return page +
         ".SH EXIT STATUS\n0 done; 1 a definite no; 2 bad usage or input; 3 a limit was reached; 70 an "
         "internal check failed; 130 interrupted.\n";
}

std::string board_names() {
  std::vector<std::string> names;
  std::istringstream lines(ask({"boards", {{"csv", ""}}}).output);
  std::string line;
  for (std::getline(lines, line); std::getline(lines, line);) {
    const size_t first = line.find_first_not_of('"');
    names.push_back(line.substr(first, line.find_first_of(":,") - first));
  }
  return joined(names, " ");
}

// The words of a shape such as "on|off".
std::string choices(const OptionHelp& flag) {
  return flag.shape.find('|') == std::string::npos || flag.shape.starts_with("HOLE")
             ? ""
             : replaced(flag.shape, "|", " ");
}

std::string bash(const std::vector<ShellCommand>& commands) {
  std::string names;
  std::string tables;
  std::string cases;
  for (const auto& [command, examples] : commands) {
    const std::string key = replaced(command.name, " ", "");
    const size_t space = command.name.find(' ');
    (space == std::string::npos ? names : tables) += command.name.substr(space + 1) + ' ';
    std::string words = board_names();
    for (const OptionHelp& flag : command.options) {
      if (shell_name(flag.name).starts_with("--")) words += ' ' + shell_name(flag.name);
      if (!flag.shape.empty())
        cases += fmt::format("    {},{}) words='{}' ;;\n", key, shell_name(flag.name), choices(flag));
    }
    cases += fmt::format("    {},*) words='{}' ;;\n", key, words);
  }
  return fmt::format(R"(_pegs() {{
  local words='{}table --help --version' command=${{COMP_WORDS[1]}}
  [[ $command == table ]] && ((COMP_CWORD > 2)) && command+=${{COMP_WORDS[2]}}
  ((COMP_CWORD > 1)) && case "$command,$3" in
    table,*) words='{}' ;;
{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _pegs pegs
)",
                     names, tables, cases);
}

std::string fish(const std::vector<ShellCommand>& commands) {
  std::string script = "complete -c pegs -f -n __fish_use_subcommand -a table\n";
  for (const auto& [command, examples] : commands) {
    const std::string last_word = command.name.substr(command.name.find(' ') + 1);
    script +=
        fmt::format("complete -c pegs -f -n '{}' -a {} -d \"{}\"\n",
                    last_word == command.name ? "__fish_use_subcommand" : "__fish_seen_subcommand_from table",
                    last_word, command.summary);
    const std::string within = fmt::format("complete -c pegs -n '__fish_seen_subcommand_from {}'", last_word);
    for (const OptionHelp& flag : command.options) {
      if (flag.name == "board") script += fmt::format("{} -a '{}'\n", within, board_names());
      if (!shell_name(flag.name).starts_with("--")) continue;
      script += fmt::format("{} -l {} {}-d \"{}\"\n", within, shell_name(flag.name).substr(2),
                            flag.shape.empty() ? "" : "-r -a '" + choices(flag) + "' ", flag.help);
    }
  }
  return script;
}

Exit write_all(const std::vector<std::string>& words) {
  const std::filesystem::path folder = words.at(0);
  std::filesystem::create_directories(folder);
  const std::vector<ShellCommand> commands = shell_commands();
  for (const auto& [name, text] : {std::pair{"pegs.1", man_page(commands)},
                                   {"pegs.bash", bash(commands)},
                                   {"pegs.fish", fish(commands)}}) {
    if (!(std::ofstream(folder / name) << text).flush()) return Exit::kLimit;
  }
  return Exit::kDone;
}

}  // namespace
}  // namespace pegs::app

int main(int argc, char** argv) { return pegs::app::run_main(argc, argv, pegs::app::write_all); }
