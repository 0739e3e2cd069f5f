// The command "count".
#include <fmt/format.h>

#include <ctime>

#include "commands/count/reports.h"
#include "enumerate/core/communicator.h"
#include "enumerate/core/machine.h"
#include "enumerate/questions/counter.h"
#include "enumerate/sweep/folder/work_folder.h"

namespace pegs::command {
namespace {

// A client's ranks as the sweep's communicator, with what their messages cost.
class RankPeers : public Communicator {
 public:
  explicit RankPeers(Ranks& ranks) : ranks_(ranks) {}

  int rank() const override { return ranks_.rank(); }
  int size() const override { return ranks_.size(); }

  void exchange(std::span<const Send> sends, std::span<const Receive> receives) override {
    std::vector<Ranks::Send> out;
    std::vector<Ranks::Receive> in;
    for (const auto& [peer, bytes] : sends) {
      out.push_back({peer, bytes.data(), bytes.size()});
      costs_.bytes_sent += bytes.size();
    }
    for (const auto& [peer, bytes] : receives) in.push_back({peer, bytes.data(), bytes.size()});
    const double began = steady_seconds();
    ranks_.exchange(out, in);
    costs_.waiting_seconds += steady_seconds() - began;
  }

  // Collective. Unless the user has chosen, the ranks on one machine share its cores and its memory. A
  // launcher may have given each rank cores of its own, or all of them the same.
  Resources for_this_rank(Resources resources) {
    const int neighbours = ranks_.on_this_machine();
    const auto sharers = static_cast<int>(std::ranges::count(gather(host_and_cores()), host_and_cores()));
    const int cores =
        std::min(Scheduler::cores() / sharers, core_quota().value_or(kMostThreads) / neighbours);
    if (!resources.memory) resources.memory = usable_memory() / neighbours;
    if (!resources.threads) resources.threads = std::clamp(cores, 1, threads_that_fit(resources));
    return resources;
  }

  // Collective. Ranks that were given different jobs would mix their levels.
  void require_same(const std::string& job) {
    if (std::ranges::count(gather(job), job) != size())
      throw InputError("the ranks were given different jobs; set PEGS_ALONE=1 for each to count its own");
  }

  // Collective.
  std::vector<RankCosts> costs_of_all() {
    costs_.peak_bytes = peak_memory();
    std::vector<RankCosts> all;
    for (const std::string& one : gather(as_message(std::vector{costs_})))
      all.push_back(records_in<RankCosts>(one).front());
    return all;
  }

 private:
  Ranks& ranks_;
  RankCosts costs_;
};

// The sum over every start, each weighted by the number of its images.
CountResult total_of(std::span<const Case> cases, std::span<const CountResult> results) {
  CountResult total;
  for (size_t index = 0; index < cases.size(); ++index) {
    for (const auto member : {&CountResult::games, &CountResult::solutions, &CountResult::sequences}) {
      if (const auto& figure = results[index].*member)
        total.*member = (total.*member).value_or(0) + *figure * cases[index].multiplicity();
    }
  }
  return total;
}

void require_blocks_to_split(const Problem& problem, const CountArguments& asked) {
  const PegProblem* pegs = problem->as_pegs();
  const CountOptions& options = asked.options;
  const Message other = options.memo || options.method == Method::kDepthFirst
                            ? "the depth-first search has none"
                        : options.method == Method::kSparse ? option("method", "sparse") + " has none"
                        : pegs == nullptr                   ? "frogs have none"
                        : !blocks::choose_split(pegs->board, pegs->group(Merge::kFixingStart), *asked.tuning)
                            ? "this board is too large for them"
                            : "";
  if (!other.empty()) throw InputError(option("split") + " cuts blocks, and " + other);
}

// Where a count keeps its levels, and where the count that confirms it does.
class CountStores {
 public:
  CountStores(std::span<const Problem> problems, const Arguments& arguments, Communicator* ranks)
      : problems_(problems), arguments_(arguments), ranks_(ranks) {}

  std::string job(bool other_split = false) const {
    return describe_job(problems_, question_name(arguments_.count.options.question),
                        arguments_.count.options.symmetry, has_usual_split() != other_split);
  }
  StoreOptions first() { return {arguments_.count.tuning, folder(first_folder_, "", job()), ranks_}; }
  StoreOptions second() {
    return {has_usual_split() ? blocks::kOtherTuning : blocks::Tuning(),
            folder(second_folder_, "/confirm", job(true)), ranks_};
  }

 private:
  bool has_usual_split() const { return arguments_.count.tuning != blocks::kOtherTuning; }

  WorkFolder* folder(std::optional<WorkFolder>& own, const char* inside, const std::string& description) {
    if (!arguments_.work_folder) return nullptr;
    if (!own)
      own.emplace(*arguments_.work_folder + inside, description, ranks_ != nullptr ? *ranks_ : alone_,
                  arguments_.unshared);
    return &*own;
  }

  std::span<const Problem> problems_;
  const Arguments& arguments_;
  Communicator* ranks_;
  OneProcess alone_;
  std::optional<WorkFolder> first_folder_, second_folder_;
};

}  // namespace

CountReport::CountReport(Job given, const Arguments& arguments, RequestContext& context)
    : job(std::move(given)), asked(arguments.count) {
  job.require_unambiguous();
  const std::vector<Case>& cases = job.cases;
  std::optional<RankPeers> peers;
  if (context.client().ranks != nullptr) peers.emplace(*context.client().ranks);
  std::vector<Problem> problems;
  problems.reserve(cases.size());
  for (const Case& one : cases) {
    require_consistent(problems.emplace_back(one.problem), asked.options, peers || arguments.work_folder);
    if (asked.tuning) require_blocks_to_split(one.problem, asked);
  }

  CountStores stores(problems, arguments, peers ? &*peers : nullptr);
  if (peers)
    peers->require_same(fmt::format("{}{} {} {}", stores.job(), asked.options.depth.value_or(-1),
                                    arguments.work_folder.has_value(), asked.confirm));
  Run run(context.resources(peers ? peers->for_this_rank(arguments.resources) : arguments.resources));
  size_t begun = 0;
  const auto begin = [&](std::span<const size_t> together) {
    if (cases.size() == 1) return;
    const auto starts = strings_of(together, [&](size_t index) { return job.start(problems[index]); });
    const double done = static_cast<double>(std::exchange(begun, begun + together.size())) /
                        static_cast<double>(cases.size());
    context.begin(fmt::format("start {} ({} of {})", joined(starts, " and "), begun, cases.size()), done);
  };
  CountResults found = Counter(run, stores.first()).count_all(problems, asked.options, begin);
  if (found.limit && !job.several) throw LimitReached(*found.limit);
  if (found.limit) unfinished = {context.spell_options(*found.limit)};
  for (size_t index = 0; const Case& one : std::exchange(job.cases, {})) {
    if (std::optional<CountResult>& result = found.each[index++]) {
      job.cases.push_back(one);
      results.push_back(*std::move(result));
    } else {
      unfinished->starts.push_back(job.vacancies(one.problem));
    }
  }
  if (asked.confirm && !unfinished) confirm([&] { return stores.second(); }, run, context);
  if (!unfinished) total = total_of(cases, results);
  seconds = run.seconds();
  if (context.client().whole_process)
    process = {static_cast<double>(std::clock()) / CLOCKS_PER_SEC, peak_memory()};
  if (peers && !unfinished) ranks = peers->costs_of_all();
}

}  // namespace pegs::command
