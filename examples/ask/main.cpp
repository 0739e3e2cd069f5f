#include <pegs/request.h>

#include <iostream>

int main() {
  try {
    const pegs::Request request{"count", {{"board", "triangle"}, {"start", "all"}, {"csv", ""}}};
    std::cout << pegs::ask(request).output;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
