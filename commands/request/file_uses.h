// The files that one request reads and writes, so that it writes over none of the others, by whatever name.
#pragma once

#include <map>

#include "engine/messages/messages.h"

namespace pegs::command {

// The same for every name of a file. Empty if there is no such file, or if it is a device such as /dev/null
// or a terminal, which may serve for several.
std::string identity_of(const std::string& name);
std::string identity_of(int descriptor);

class FileUses {
 public:
  // Whichever of two uses that clash comes second throws InputError.
  void add_input(int descriptor, const std::string& name);
  void add_output(const std::string& identity, const Message& option);

 private:
  void refuse_both(const std::string& identity) const;

  std::map<std::string, Message> inputs_, outputs_;  // By identity.
};

}  // namespace pegs::command
