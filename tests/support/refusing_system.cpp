// Preloaded, this makes the call that PEGS_REFUSE names fail, as it may on a cluster or in a container.
#include <dlfcn.h>
#include <sys/types.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

namespace {

bool refuses(const char* call) {
  const char* named = std::getenv("PEGS_REFUSE");
  return named != nullptr && std::strcmp(named, call) == 0;
}

template <class Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int flock(int descriptor, int operation) {
  if (!refuses("flock")) return real<int(int, int)>("flock")(descriptor, operation);
  errno = ENOSYS;
  return -1;
}

// With PEGS_DIE_AT_REMOVAL=N, the process is killed in place of removing its Nth file.
int dying_remove(const char* path) __asm__("remove");
int dying_remove(const char* path) {
  static int removals = 0;
  const char* fatal = std::getenv("PEGS_DIE_AT_REMOVAL");
  if (fatal != nullptr && ++removals == std::strtol(fatal, nullptr, 10)) std::raise(SIGKILL);
  return real<int(const char*)>("remove")(path);
}

// The first few are started, so that one of those is the one that fails.
int refusing_create(void* thread, void* attributes, void* body, void* argument) __asm__("pthread_create");
int refusing_create(void* thread, void* attributes, void* body, void* argument) {
  static std::atomic<int> started = 0;
  if (refuses("pthread_create") && ++started > 2) return EAGAIN;
  return real<int(void*, void*, void*, void*)>("pthread_create")(thread, attributes, body, argument);
}

// The first few are made, for a solver's quick proofs. It has no way to fail, so the process then ends.
void* Clp_newModel() {
  static std::atomic<int> made = 0;
  if (refuses("Clp_newModel") && ++made > 8) std::_Exit(9);
  return real<void*()>("Clp_newModel")();
}
}
#pragma GCC visibility pop
