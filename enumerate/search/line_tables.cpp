// Fills in the tables that the kernels read.
#include "enumerate/search/kernel.h"

namespace pegs::search {

LineTables::LineTables(const PegRules<u64>& rules)
    : key_bytes(divide_up(rules.index_bits(), 8)), width(rules.symmetries() == 3 ? 4 : rules.symmetries()) {
  std::vector<Jump> jumps = rules.problem().board.jumps();
  std::erase_if(jumps, [](const Jump& jump) { return jump.from.index > jump.to.index; });
  lines = jumps.size();

  const size_t entries = 256 * key_bytes;
  const auto pegs_of = [](size_t entry) { return u64{entry % 256} << 8 * (entry / 256); };
  byte_images.resize(entries * width);
  for (size_t entry = 0; entry < entries; ++entry) {
    const auto images = rules.images_of(pegs_of(entry));
    for (size_t image = 0; image < width; ++image)
      byte_images.data()[entry * width + image] = images[image] | (entry < 256 ? kOrdered : 0);
  }

  line_images.resize(lines * width);
  byte_lines.resize(divide_up(lines, 64) * entries);
  for (size_t line = 0; line < lines; ++line) {
    const Jump jump = jumps[line];
    const auto images = rules.images_of(static_cast<u64>(jump.flips().bits()));
    std::copy_n(images.begin(), width, line_images.data() + line * width);
    const auto add = [&](Hole hole, u64 LineBits::*field) {
      LineBits* const table = &byte_lines[line / 64 * entries + 256 * (hole.index / 8)];
      for (u64 value = 0; value < 256; ++value)
        table[value].*field ^= (value >> hole.index % 8 & 1) << line % 64;
    };
    add(jump.over, &LineBits::middle_has_peg);
    add(jump.from, &LineBits::ends_differ);
    add(jump.to, &LineBits::ends_differ);
  }
}

}  // namespace pegs::search
