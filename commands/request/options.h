// One command's options: what each is called, where its value goes, and which go together.
#pragma once

#include <pegs/request.h>

#include "engine/bits.h"
#include "engine/messages/messages.h"

namespace pegs::command {

class Options {
 public:
  using Take = std::function<void(const std::string&)>;
  template <class Value>
  using Choices = std::vector<std::pair<std::string, Value>>;

  struct Option : OptionHelp {
    Take take;
    std::vector<std::string> excluded;
    const char* needed = nullptr;
    bool commas = false;

    Option& in(std::string_view heading);
    Option& is_required();
    Option& with_commas();  // It repeats, and commas separate its values too.
    Option& excludes(std::initializer_list<const char*> others);
    Option& needs(const char* other);
  };

  // The option that each of these returns lasts until the next is declared.
  Option& value(const char* name, const std::string& shape, const std::string& help, Take take,
                OptionHelp::Kind kind = OptionHelp::Kind::kValue);
  template <class Value>
  Option& toggle(const char* name, Value& target, const std::string& help, Value on = true) {
    const auto take = [&target, on](const std::string& /*given*/) { target = on; };
    return value(name, "", help, take, OptionHelp::Kind::kSwitch);
  }
  Option& text(const char* name, const char* shape, std::optional<std::string>& target,
               const std::string& help);
  Option& texts(const char* name, const char* shape, std::vector<std::string>& target,
                const std::string& help);
  Option& number(const char* name, u64 least, u64 most, const std::string& help,
                 const std::function<void(u64)>& take);
  Option& size(const char* name, const std::string& help, const std::function<void(u64)>& take);

  // Lists, in which "2..5" stands for every number between, and "1M..8M" for the sizes that double.
  Option& numbers(const char* name, u64 least, u64 most, const std::string& help, std::vector<int>& target);
  Option& sizes(const char* name, const std::string& help, std::vector<u64>& target);

  Option& time(const char* name, std::optional<double>& target, const std::string& help);

  template <class Value, class Target>
  Option& choice(const char* name, Target& target, const Choices<Value>& choices, const std::string& help) {
    const auto names = strings_of(choices, &std::pair<std::string, Value>::first);
    return one_of(name, names, help, [choices, &target](size_t index) {
      if constexpr (std::same_as<Target, std::vector<Value>>) {
        target.push_back(choices[index].second);
      } else {
        target = choices[index].second;
      }
    });
  }

  std::vector<OptionHelp> help() const { return {options_.begin(), options_.end()}; }

  // Hands each value to its option. Throws InputError.
  void read(const Request& request) const;

 private:
  Option& one_of(const char* name, const std::vector<std::string>& names, const std::string& help,
                 const std::function<void(size_t)>& take);

  std::vector<Option> options_;
};

}  // namespace pegs::command
