#include "engine/messages/quoting.h"

#include <fmt/format.h>

#include <algorithm>

namespace pegs {

std::string printable(std::string_view text) {
  std::string shown;
  for (size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const bool c1_control =
        byte == 0xc2 && at + 1 < text.size() && static_cast<unsigned char>(text[at + 1]) < 0xa0;
    if (c1_control) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[++at]));
    } else {
      shown += byte < ' ' || byte == 0x7f ? fmt::format("\\x{:02x}", byte) : std::string(1, text[at]);
    }
  }
  return shown;
}

std::string in_quotes(std::string_view text) {
  size_t length = std::min<size_t>(text.size(), 80);
  while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80) --length;  // Keep UTF-8 whole.
  return "'" + printable(text.substr(0, length)) + (length < text.size() ? "...'" : "'");
}

}  // namespace pegs
