// Numbers, sizes and times as people write and read them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace pegs {

// A whole number of at most 18 digits, and nothing else.
std::optional<std::uint64_t> parse_number(std::string_view text);

// "300M", "1.5GiB" or plain bytes; K, M, G and T are powers of 1024.
std::optional<std::uint64_t> parse_size(std::string_view text);

// "30s", "500ms", "2m", "1h" or plain seconds.
std::optional<double> parse_seconds(std::string_view text);

// "1,234,567"
std::string grouped(std::string_view digits);

// "1 jump", "1,024 jumps"
std::string plural(std::string_view digits, std::string_view noun);
inline std::string plural(std::uint64_t number, std::string_view noun) {
  return plural(std::to_string(number), noun);
}

// "35 µs", "1.25 s", "3 min 20 s", "240,000 years"
std::string describe_seconds(double seconds);

// "1.5 GiB", and so on up to "3.1e+20 bytes".
std::string describe_bytes(double bytes);

// The same, but rounded up, so that it is enough.
std::string describe_need(double bytes);

}  // namespace pegs
