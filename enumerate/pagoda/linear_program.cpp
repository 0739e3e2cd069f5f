#include "enumerate/pagoda/linear_program.h"

#include <ClpConfig.h>
#include <Clp_C_Interface.h>
#include <dlfcn.h>

#include <memory>

#include "engine/errors.h"
#include "engine/messages/quoting.h"
#include "enumerate/core/machine.h"

namespace pegs {
namespace {

[[noreturn]] void cannot_load() {
  const std::string message = "cannot load " PEGS_CLP_NAME ": " + printable(dlerror());
  if (address_space_left())
    throw LimitReached(LimitKind::kMemory, message, "install it, or raise the limit that ulimit sets");
  throw InputError(message + "; install COIN-OR Clp " CLP_VERSION ", or a later one of that file name");
}

void* clp_symbol(const char* name) {
  static void* const kLibrary = [] {
    void* library = dlopen(PEGS_CLP_NAME, RTLD_LAZY);
    if (library == nullptr) library = dlopen(PEGS_CLP_PATH, RTLD_LAZY);
    if (library == nullptr) cannot_load();
    return library;
  }();
  void* symbol = dlsym(kLibrary, name);
  if (symbol == nullptr) cannot_load();
  return symbol;
}

#define PEGS_CLP(function) reinterpret_cast<decltype(&(function))>(clp_symbol(#function))

}  // namespace

std::optional<std::vector<double>> smallest_solution(const std::vector<Constraint>& constraints) {
  // Each x is the difference of two columns that cannot be negative.
  const size_t unknowns = constraints.front().factors.size();
  std::vector<CoinBigIndex> starts{0};
  std::vector<int> rows;
  std::vector<double> factors;
  for (size_t column = 0; column < 2 * unknowns; ++column) {
    for (size_t row = 0; row < constraints.size(); ++row) {
      const double factor = constraints[row].factors[column / 2];
      if (factor == 0) continue;
      rows.push_back(static_cast<int>(row));
      factors.push_back(column % 2 == 0 ? factor : -factor);
    }
    starts.push_back(static_cast<CoinBigIndex>(rows.size()));
  }
  std::vector<double> least;
  least.reserve(constraints.size());
  for (const Constraint& constraint : constraints) least.push_back(constraint.least);
  const std::vector<double> costs(2 * unknowns, 1);

  const std::unique_ptr<Clp_Simplex, decltype(&Clp_deleteModel)> model(PEGS_CLP(Clp_newModel)(),
                                                                       PEGS_CLP(Clp_deleteModel));
  PEGS_CLP(Clp_setLogLevel)(model.get(), 0);
  PEGS_CLP(Clp_loadProblem)
  (model.get(), static_cast<int>(costs.size()), static_cast<int>(least.size()), starts.data(), rows.data(),
   factors.data(), nullptr, nullptr, costs.data(), least.data(), nullptr);
  PEGS_CLP(Clp_dual)(model.get(), 0);
  if (PEGS_CLP(Clp_isProvenOptimal)(model.get()) == 0) return std::nullopt;
  const double* columns = PEGS_CLP(Clp_getColSolution)(model.get());
  std::vector<double> solution(unknowns);
  for (size_t index = 0; index < unknowns; ++index)
    solution[index] = columns[2 * index] - columns[2 * index + 1];
  return solution;
}

}  // namespace pegs
