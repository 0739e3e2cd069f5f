// Numbers, sizes and times as people write and read them.
#pragma once

#include <string>
#include <string_view>

#include "enumerate/core/count.h"

namespace pegs::app {

// "300M", "1.5GiB" or plain bytes; K, M, G and T are powers of 1024. Throws InputError, naming `flag`.
u64 parse_size(std::string_view text, std::string_view flag);

// "30s", "500ms", "2m", "1h" or plain seconds. Throws InputError, naming `flag`.
double parse_seconds(std::string_view text, std::string_view flag);

// "1,234,567"
std::string grouped(std::string_view digits);
inline std::string grouped(const Count& count) { return grouped(count.decimal()); }

// "1 jump", "1,024 jumps"
std::string plural(const Count& count, std::string_view noun);

// "35 µs", "1.25 s", "3 min 20 s"
std::string describe_seconds(double seconds);

}  // namespace pegs::app
