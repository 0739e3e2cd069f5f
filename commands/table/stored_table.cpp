#include <pegs/table.h>

#include "commands/request/context.h"
#include "enumerate/table/table.h"

namespace pegs::v1 {

struct StoredTable::State {
  explicit State(const std::string& path, Resources resources) : run(resources), table(path, run) {
    run.forget_observer();
  }

  Position position_at(const std::uint8_t* cells) const {
    Position position;
    for (Hole hole; hole.index < table.problem().board.size(); ++hole.index) {
      if (cells[hole.index] != 0) position.add(hole);
    }
    return position;
  }

  Run run;  // Once the table has been read, only its budget is used.
  table::Table table;
  Notation notation{table.problem().board};
};

StoredTable::StoredTable(const std::string& path, const Client& client) {
  const Request request;
  command::RequestContext context(request, client);
  command::translating_errors(context,
                              [&] { state_ = std::make_shared<State>(path, context.resources({})); });
}

std::vector<std::string> StoredTable::holes() const {
  return state_->notation.names(state_->notation.board().full());
}

std::string StoredTable::board() const { return Problem(state_->table.problem())->id(); }
std::string StoredTable::lattice() const {
  return std::string(lattice_name(state_->table.problem().board.lattice()));
}

std::vector<std::string> StoredTable::solutions(const std::uint8_t* positions, std::size_t count,
                                                const Client& client) const {
  constexpr size_t kTaskSize = 4096;
  const size_t size = state_->table.problem().board.size();
  const Request request;
  command::RequestContext context(request, client);
  std::vector<std::string> counts(count);
  command::translating_errors(context, [&] {
    Run run(context.resources({.threads = count > kTaskSize ? std::nullopt : std::optional(1)}));
    for_each_chunk(std::span(counts), kTaskSize, run, [&](std::span<std::string> some, size_t task) {
      for (size_t index = task * kTaskSize; std::string & solutions : some)
        solutions = state_->table.solutions_from(state_->position_at(positions + index++ * size)).decimal();
    });
  });
  return counts;
}

std::vector<std::string> StoredTable::winning_jumps(const std::uint8_t* position) const {
  const std::vector answers = state_->table.answers(std::array{state_->position_at(position)});
  return state_->notation.names(answers[0].winning_jumps);
}

}  // namespace pegs::v1
