#include "commands/request/options.h"

#include <fmt/format.h>

#include "engine/errors.h"

namespace pegs::command {
namespace {

template <class Value>
Value parsed(const std::optional<Value>& value, const char* name, std::string_view wanted,
             std::string_view given) {
  if (value) return *value;
  throw InputError(format_message("{} takes {}, not {}", option(name), wanted, in_quotes(given)));
}

u64 number_in(const std::string& given, const char* name, u64 least, u64 most) {
  const std::optional<u64> whole = parse_number(given);
  return parsed(whole >= least && whole <= most ? whole : std::nullopt, name,
                fmt::format("a whole number from {} to {}", least, most), given);
}

u64 size_in(const std::string& given, const char* name) {
  return parsed(parse_size(given), name, "a size such as 500M or 8G", given);
}

// The ends of "A..B", or twice the one value.
template <class Parse>
std::pair<u64, u64> range_in(const std::string& given, const char* name, Parse parse) {
  const size_t at = given.find("..", 1);
  if (at == std::string::npos) return {parse(given), parse(given)};
  const std::pair ends{parse(given.substr(0, at)), parse(given.substr(at + 2))};
  if (ends.first <= ends.second) return ends;
  throw InputError(
      format_message("{} takes a range that goes upward, not {}", option(name), in_quotes(given)));
}

void take_all(const Options::Option& known, const Request& request) {
  const std::string& name = known.name;
  const size_t times = request.options.count(name);
  if (times == 0 && known.required) throw InputError(option(name) + " is missing");
  if (times == 0) return;
  if (times > 1 && known.kind == OptionHelp::Kind::kValue)
    throw InputError(option(name) + " can be given only once");
  for (const std::string& other : known.excluded) {
    if (request.options.contains(other)) throw InputError(option(name) + " cannot go with " + option(other));
  }
  if (known.needed != nullptr && !request.options.contains(known.needed))
    throw InputError(option(name) + " goes with " + option(known.needed));
  for (auto [given, end] = request.options.equal_range(name); given != end; ++given) {
    const std::string& text = given->second;
    if (known.kind == OptionHelp::Kind::kSwitch && !text.empty())
      throw InputError(option(name) + " is a switch, and takes no value");
    for (const std::string& value : known.commas ? split(text, ',') : std::vector{text}) {
      if (!value.empty() || text.empty()) known.take(value);
    }
  }
}

}  // namespace

Options::Option& Options::Option::in(std::string_view heading) {
  group = heading;
  return *this;
}

Options::Option& Options::Option::is_required() {
  required = true;
  return *this;
}

Options::Option& Options::Option::with_commas() {
  kind = Kind::kList;
  commas = true;
  shape += ",...";
  return *this;
}

Options::Option& Options::Option::excludes(std::initializer_list<const char*> others) {
  excluded.assign(others.begin(), others.end());
  return *this;
}

Options::Option& Options::Option::needs(const char* other) {
  needed = other;
  return *this;
}

Options::Option& Options::value(const char* name, const std::string& shape, const std::string& help,
                                Take take, OptionHelp::Kind kind) {
  return options_.emplace_back(Option{{name, kind, shape, help, "Options"}, std::move(take)});
}

Options::Option& Options::text(const char* name, const char* shape, std::optional<std::string>& target,
                               const std::string& help) {
  return value(name, shape, help, [&target](const std::string& given) { target = given; });
}

Options::Option& Options::texts(const char* name, const char* shape, std::vector<std::string>& target,
                                const std::string& help) {
  const auto take = [&target](const std::string& given) { target.push_back(given); };
  return value(name, shape, help, take, OptionHelp::Kind::kList);
}

Options::Option& Options::number(const char* name, u64 least, u64 most, const std::string& help,
                                 const std::function<void(u64)>& take) {
  return value(name, "N", help, [=](const std::string& given) { take(number_in(given, name, least, most)); });
}

Options::Option& Options::numbers(const char* name, u64 least, u64 most, const std::string& help,
                                  std::vector<int>& target) {
  const auto take = [=, &target](const std::string& given) {
    const auto [first, last] =
        range_in(given, name, [&](const std::string& end) { return number_in(end, name, least, most); });
    for (u64 number = first; number <= last; ++number) target.push_back(static_cast<int>(number));
  };
  return value(name, "N[..N]", help, take).with_commas();
}

Options::Option& Options::sizes(const char* name, const std::string& help, std::vector<u64>& target) {
  const auto take = [=, &target](const std::string& given) {
    const auto [first, last] =
        range_in(given, name, [&](const std::string& end) { return size_in(end, name); });
    for (u64 bytes = first; bytes < last; bytes *= 2) target.push_back(bytes);
    target.push_back(last);
  };
  return value(name, "SIZE[..SIZE]", help, take).with_commas();
}

Options::Option& Options::size(const char* name, const std::string& help,
                               const std::function<void(u64)>& take) {
  return value(name, "SIZE", help, [=](const std::string& given) { take(size_in(given, name)); });
}

Options::Option& Options::time(const char* name, std::optional<double>& target, const std::string& help) {
  return value(name, "TIME", help, [name, &target](const std::string& given) {
    target = parsed(parse_seconds(given), name, "a time such as 30s, 5m or 2h", given);
  });
}

Options::Option& Options::one_of(const char* name, const std::vector<std::string>& names,
                                 const std::string& help, const std::function<void(size_t)>& take) {
  return value(name, joined(names, "|"), help, [=](const std::string& given) {
    const auto found = std::ranges::find(names, lower_case(given));
    if (found == names.end()) {
      throw InputError(format_message("{} cannot be {}; {}", option(name), in_quotes(given),
                                      suggest_or_list(given, names)));
    }
    take(found - names.begin());
  });
}

void Options::read(const Request& request) const {
  const std::vector<std::string> names = strings_of(options_, &Option::name);
  for (const auto& [name, given] : request.options) {
    if (std::ranges::count(names, name) != 0) continue;
    throw InputError(fmt::format("{} has no option {}; {}", in_quotes(request.command), in_quotes(name),
                                 suggest_or_list(name, names)));
  }
  for (const Option& known : options_) take_all(known, request);
}

}  // namespace pegs::command
