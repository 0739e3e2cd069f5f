// The routes that only put the engine's answers into JSON.
#include "app/serve/routes.h"

#include "app/count/json.h"
#include "app/serve/limits.h"
#include "app/solve/report.h"
#include "engine/named_boards.h"
#include "engine/play.h"
#include "engine/suggest.h"

namespace pegs::app::serve {
namespace {

Json position_json(const Game& game, size_t played) {
  const Problem& problem = game.positions[played];
  const Notation& notation = game.job.notation;
  const auto* pegs = std::get_if<PegProblem>(&problem);
  const std::vector<Jump> legal = legal_jumps(problem);
  const char* unsolved = legal.empty() ? "stuck" : "playing";
  Json json{{"position", position_text(problem)},
            {"state", is_solved(problem) ? "solved" : unsolved},
            {"moves",
             pegs != nullptr ? count_moves(std::span(game.jumps).first(played)) : static_cast<int>(played)},
            {"legal", jumps_json(notation, legal)}};
  if (pegs != nullptr) json["pegs"] = pegs->start.size();
  return json;
}

// A count of all starts has one result for each set of mirror images. This gives every hole its figure.
Json solutions_by_start(const CountReport& report, bool finish_follows_start) {
  const Notation& notation = report.job.notation;
  const Board& board = notation.board();
  const auto& first = std::get<PegProblem>(report.job.cases.front().problem);
  const Position finish = finish_follows_start ? Position() : first.goal.value_or(Position());
  Json by_start = Json::object();
  for (size_t index = 0; const Position images : hole_orbits(board, fixing(symmetries(board), finish))) {
    const std::string solutions = report.results.at(index++).solutions.value_or(0).decimal();
    for (const std::string& hole : notation.names(images)) by_start[hole] = solutions;
  }
  return by_start;
}

// Reports the progress of several starts as that of one job.
class StartsProgress : public Observer {
 public:
  StartsProgress(Observer& outer, size_t starts) : outer_(outer), starts_(static_cast<double>(starts)) {}

  void begin(std::string start) {
    start_ = std::move(start);
    outer_.on_progress({start_, ++done_ / starts_});
  }
  void on_progress(const Progress& progress) override {
    if (start_.empty()) outer_.on_progress(progress);
  }
  bool cancelled() const override { return outer_.cancelled(); }

 private:
  Observer& outer_;
  double starts_;
  double done_ = -1;
  std::string start_;
};

}  // namespace

Json boards_route() {
  Json document = json_document();
  for (const NamedBoard& named : named_boards()) {
    document["boards"].push_back({{"name", named.name},
                                  {"parameters", named.parameters},
                                  {"usual_size", named.usual},
                                  {"description", named.summary}});
  }
  return document;
}

Json game_route(const Json& request) {
  const Game game = read_game(request);
  const Notation& notation = game.job.notation;
  Json document = json_document(game.job);
  describe_problem(game.job, game.positions.front(), document);
  document["kind"] = std::holds_alternative<PegProblem>(game.now()) ? "pegs" : "frogs";
  for (const Hole hole : notation.board().holes()) {
    const Cell cell = notation.board().cell(hole);
    document["holes"].push_back({{"name", notation.name(hole)}, {"row", cell.row}, {"column", cell.column}});
  }
  document["jumps"] = jumps_json(notation, game.jumps);
  for (size_t played = 0; played < game.positions.size(); ++played)
    document["positions"].push_back(position_json(game, played));
  return document;
}

Work solve_route(const Json& request) {
  return [game = read_game(request)](Observer& observer) {
    game.job.require_no_doubt();
    Run run(task_resources(observer, kSolveSeconds));
    Json document = json_document(game.job);
    document.update(solve_json(game.job, game.now(), solve(game.now(), {}, run)));
    return document;
  };
}

Work count_route(const Json& request) {
  Job job = read_job(request);
  if (!job.several) job.cases.front().problem = read_game(request).now();
  CountArguments arguments;
  if (choice_field(request, "only", {"everything", "solutions"}) == "solutions")
    arguments.options.question = Question::kSolutions;
  const bool finish_follows_start = lower_case(text_field(request, "finish").value_or("")) == "start";
  return [job = std::move(job), arguments, finish_follows_start](Observer& observer) {
    StartsProgress progress(observer, job.cases.size());
    Run run(task_resources(progress, kCountSeconds));
    const CountReport report =
        count_job(job, arguments, run, [&](std::string start) { progress.begin(std::move(start)); });
    Json document = count_json(report);
    // These two measure the whole server, not this count.
    document.erase("processor_seconds");
    document.erase("peak_memory_bytes");
    if (job.several) document["solutions_by_start"] = solutions_by_start(report, finish_follows_start);
    return document;
  };
}

}  // namespace pegs::app::serve
