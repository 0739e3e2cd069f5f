// Makes a batch's children in four passes: each parent's legal lines; one list of every (line, parent); each
// parent's images; and the least image of each child, for a vector of children at a time.

// A position's images take a few vectors, of which the last may overlap the one before.
template <size_t kImages>
struct ImageVectors {
  static constexpr size_t kWidth = std::min(kLanes, std::bit_floor(kImages));
  static constexpr size_t kParts = divide_up(kImages, kWidth);
  static constexpr size_t start_of(size_t part) { return std::min(part * kWidth, kImages - kWidth); }
};

template <size_t kImages>
struct ChildImages : ImageVectors<kImages> {
  using ImageVectors<kImages>::kWidth, ImageVectors<kImages>::kParts, ImageVectors<kImages>::start_of;
  const Origin* origins;
  const u64* parent_images;
  const u64* line_images;

  [[PEGS_TARGET]] Words<kWidth> candidates(size_t child) const {
    const u64* const parent = parent_images + kImages * origins[child].parent;
    const u64* const line = line_images + kImages * origins[child].line;
    Words<kWidth> lowest = load<kWidth>(parent) ^ load<kWidth>(line);
#pragma GCC unroll 12
    for (size_t part = 1; part < kParts; ++part)
      lowest = least(lowest, load<kWidth>(parent + start_of(part)) ^ load<kWidth>(line + start_of(part)));
    return lowest;
  }
};

template <size_t kImages>
[[PEGS_TARGET]] void find_images(const LineTables& tables, std::span<const u64> parents, u64* out) {
  using Layout = ImageVectors<kImages>;
  const u64* const table = tables.byte_images.data();
  const size_t bytes = tables.key_bytes;
  for (const u64 parent : parents) {
    Words<Layout::kWidth> parts[Layout::kParts]{};
#pragma GCC unroll 8
    for (size_t byte = 0; byte < 8; ++byte) {
      if (byte == bytes) break;
      const u64* const entry = table + kImages * (256 * byte + static_cast<u8>(parent >> 8 * byte));
#pragma GCC unroll 12
      for (size_t part = 0; part < Layout::kParts; ++part)
        parts[part] ^= load<Layout::kWidth>(entry + Layout::start_of(part));
    }
#pragma GCC unroll 12
    for (size_t part = 0; part < Layout::kParts; ++part) store(out + Layout::start_of(part), parts[part]);
    out += kImages;
  }
}

// For one page of 64 lines, writes each parent's legal ones. Returns how many there are in all.
[[PEGS_TARGET, gnu::noinline]] size_t find_legal_lines(const LineBits* table, size_t bytes,
                                                       std::span<const u64> parents, u64* out) {
  size_t count = 0;
  for (const u64 parent : parents) {
    LineBits bits;
#pragma GCC unroll 8
    for (size_t byte = 0; byte < 8; ++byte) {
      if (byte == bytes) break;
      const LineBits& entry = (table + 256 * byte)[static_cast<u8>(parent >> 8 * byte)];
      bits = {bits.middle_has_peg ^ entry.middle_has_peg, bits.ends_differ ^ entry.ends_differ};
    }
    count += std::popcount(*out++ = bits.middle_has_peg & bits.ends_differ);
  }
  return count;
}

// Fills in `origins`, `ends` and `count`.
[[PEGS_TARGET, gnu::noinline, gnu::flatten]] void list_jumps(const LineTables& tables,
                                                             std::span<const u64> parents,
                                                             Children<u64>& children) {
  const size_t size = parents.size(), pages = divide_up(tables.lines, 64),
               line_bytes = divide_up(tables.lines, 8);
  const size_t words = std::max<size_t>(pages, 1) * size;
  if (children.legal_lines.size() < words) children.legal_lines.resize(words);
  u64* const legal = children.legal_lines.data();
  children.count = 0;
  for (size_t page = 0; page < pages; ++page)
    children.count += find_legal_lines(&tables.byte_lines[256 * tables.key_bytes * page], tables.key_bytes,
                                       parents, legal + page * size);
  children.reserve(children.count);
  Origin* const origins = children.origins.data();
  Origin* out = origins;
  u32* const ends = children.ends.data();
  static_assert(std::bit_cast<u32>(Origin{.line = 1, .parent = 2}) == (2 << 16 | 1));
  for (u32 parent = 0; parent < size; ++parent) {
    out = list_bits(legal[parent], line_bytes, parent << 16, out);
    for (u32 page = 1; page < pages; ++page) [[unlikely]]
      out = list_bits(legal[page * size + parent], line_bytes - 8 * page, parent << 16 | 64 * page, out);
    ends[parent] = out - origins;
  }
  std::fill_n(out, kLanes, Origin{});
}

template <size_t kImages>
[[PEGS_TARGET, gnu::noinline, gnu::flatten]] void make_keys(const LineTables& tables,
                                                            std::span<const u64> parents,
                                                            Children<u64>& children) {
  AlignedWords& images = children.parent_images;
  if (images.size() < kImages * parents.size()) images.resize(kImages * parents.size());
  find_images<kImages>(tables, parents, images.data());
  const ChildImages<kImages> all{{}, children.origins.data(), images.data(), tables.line_images.data()};
  u64* const keys = children.keys.data();
  for (size_t first = 0, count = children.count; first < count; first += kLanes)
    store(keys + first, least_of_each(all, first) ^ kOrdered);
}

void make_children(const LineTables& tables, std::span<const u64> parents, Children<u64>& children) {
  list_jumps(tables, parents, children);
  switch (tables.width) {
    case 1:
      return make_keys<1>(tables, parents, children);
    case 2:
      return make_keys<2>(tables, parents, children);
    case 4:
      return make_keys<4>(tables, parents, children);
    case 6:
      return make_keys<6>(tables, parents, children);
    case 8:
      return make_keys<8>(tables, parents, children);
    default:
      return make_keys<kMostSymmetries>(tables, parents, children);
  }
}
