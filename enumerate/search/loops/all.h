// One kernel. It is included once for each instruction set, in a namespace that has `kLanes`, `top_bits` and
// `multiply_halves`, with PEGS_TARGET defined as the attribute that allows those instructions.
#include "enumerate/search/loops/operations.h"
// The rest use those.
#include "enumerate/search/loops/children.h"
#include "enumerate/search/loops/probe.h"
#include "enumerate/search/loops/running_sum.h"

Kernel kernel(std::string_view name) { return {name, make_children, probe, insert, running_sum}; }
