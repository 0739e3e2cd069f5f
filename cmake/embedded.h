// Files that the build puts inside the program, so that it needs no checkout.
#pragma once

#include <span>
#include <string_view>

namespace pegs {

struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

std::span<const EmbeddedFile> result_files();
std::span<const EmbeddedFile> page_files();

}  // namespace pegs
