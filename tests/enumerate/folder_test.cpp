// Whatever is done to the files of a work folder, a count in it is right or is refused.
#include <gmock/gmock.h>

#include <random>

#include "engine/puzzle.h"
#include "enumerate/questions/counter.h"
#include "enumerate/sweep/folder/work_folder.h"
#include "tests/support/random_problems.h"
#include "tests/support/scratch.h"

namespace pegs::test {
namespace {

namespace fs = std::filesystem;

struct FolderJob {
  PegProblem problem;
  CountOptions options;
  blocks::Tuning tuning;

  // Stops once it has polled for cancellation this many times.
  CountResult count_in(const Scratch& scratch, int polls = 1'000'000) const {
    struct Stopper : Observer {
      mutable int left = 0;
      bool cancelled() const override { return --left < 0; }
    } stopper;
    stopper.left = polls;
    pegs::Run run({.threads = 1, .observer = &stopper});
    OneProcess alone;
    const WorkFolder folder(scratch.path(),
                            describe_job(std::array{Problem(problem)}, question_name(options.question),
                                         options.symmetry, tuning == blocks::Tuning()),
                            alone);
    return Counter(run, {tuning, &folder}).count(problem, options);
  }

  void count_partly(const Scratch& scratch, int polls) const {
    try {
      count_in(scratch, polls);
    } catch (const Interrupted&) {
      return;
    }
  }
};

// The two differ in one thing, which mostly leaves their files' names alike, or are the same job.
std::pair<FolderJob, FolderJob> similar_jobs(std::mt19937& random) {
  FolderJob first{named("rect:4x3", random() % 2 == 0 ? "a1" : "b1"), {static_cast<Question>(random() % 4)}};
  first.problem.board = std::get<PegPuzzle>(*named_puzzle("rect:4x3", Lattice::kDiagonal)).board;
  FolderJob second = first;
  const unsigned change = random() % 8;
  if (change == 0) second.problem.board = named("rect:4x3", "a1").board;
  if (change == 1)
    second.problem.board = std::get<PegPuzzle>(*named_puzzle("rect:3x4", Lattice::kDiagonal)).board;
  if (change == 2)
    second.options.question = static_cast<Question>((static_cast<int>(first.options.question) + 1) % 4);
  if (change == 3) second.options.symmetry = false;
  if (change == 4) second.tuning = blocks::kOtherTuning;
  if (change == 5) second.problem.goal = Position(Hole{0});
  return {first, second};
}

std::vector<fs::path> files_in(const Scratch& scratch) {
  std::vector<fs::path> files(fs::directory_iterator(scratch.path()), {});
  std::ranges::sort(files);
  return files;
}

void meddle(const Scratch& own, const Scratch& other, std::mt19937& random) {
  const auto any_of = [&](const Scratch& scratch) {
    return files_in(scratch)[random() % files_in(scratch).size()];
  };
  const auto copy = [&](const fs::path& from, const fs::path& as) {
    own.write(as.filename(), contents(from));
  };
  const fs::path ours = any_of(own);
  const fs::path theirs = any_of(other);
  const fs::path ours_too = any_of(own);
  const std::string bytes = contents(ours);
  const unsigned kind = random() % 6;
  if (kind == 0) fs::remove(ours);
  if (kind == 1) fs::remove(own / "pegs-job");
  if (kind == 2) copy(theirs, theirs);
  if (kind == 3) copy(theirs, ours);
  if (kind == 4) {
    copy(ours_too, ours);
    own.write(ours_too.filename(), bytes);
  }
  for (const fs::path& file : kind == 5 ? files_in(other) : std::vector<fs::path>()) {
    if (file.filename() != "pegs-job") copy(file, file);
  }
}

// Each run is stopped after a few blocks, so the count goes on from the middle of many levels.
TEST(StoppedFolder, GoesOnFromItsLastSegment) {
  int inside_a_level = 0;
  for (unsigned seed = 0; seed < 24; ++seed) {
    std::mt19937 random(seed);
    PegProblem problem = named("rect:5x4", "b1");
    if (seed % 4 == 3) problem.goal = position_of("xx..xxx.x.xxxxxxxxxx");  // It is passed on the way.
    const Question question = std::array{Question::kEverything, Question::kSolutions, Question::kPositions,
                                         Question::kEverything}[seed % 4];
    const FolderJob job{
        problem, {question}, {.most_lane_holes = 6, .most_middle_holes = 4, .segment_bytes = 1'000}};
    const Scratch scratch;
    for (int stops = 0; stops < 6; ++stops) {
      job.count_partly(scratch, static_cast<int>(random() % 40));
      for (const fs::path& file : files_in(scratch))
        inside_a_level +=
            file.extension() == ".checkpoint" && contents(file).find("\ndropped ") != std::string::npos;
    }
    pegs::Run run({.threads = 1});
    const slow::Answer expected = as_slow(Counter(run).count(problem, job.options)),
                       found = as_slow(job.count_in(scratch));
    EXPECT_EQ(found.figures, expected.figures) << seed;
    EXPECT_EQ(found.levels, expected.levels) << seed;
  }
  EXPECT_GE(inside_a_level, 20);
}

TEST(MeddledFolder, GivesTheRightCountOrARefusal) {
  int right = 0;
  int refused = 0;
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    const auto [first, second] = similar_jobs(random);
    const Scratch own;
    const Scratch other;
    first.count_partly(own, static_cast<int>(random() % 60));
    second.count_partly(other, static_cast<int>(random() % 60));
    for (unsigned times = 1 + random() % 2; times > 0; --times) meddle(own, other, random);
    const FolderJob& job = random() % 3 == 0 ? second : first;
    pegs::Run run({.threads = 1});
    const slow::Answer expected = as_slow(Counter(run).count(job.problem, job.options));
    try {
      const slow::Answer found = as_slow(job.count_in(own));
      EXPECT_EQ(found.figures, expected.figures) << seed;
      EXPECT_EQ(found.levels, expected.levels) << seed;
      ++right;
    } catch (const InputError& refusal) {
      EXPECT_THAT(refusal.what(), testing::ContainsRegex("another job|damaged")) << seed;
      ++refused;
    }
  }
  EXPECT_GE(right, 40);
  EXPECT_GE(refused, 40);
}

TEST(MeddledFolder, DeletingTheLockLetsNoSecondRunIn) {
  const Scratch scratch;
  OneProcess alone;
  const WorkFolder first(scratch.path(), "a job", alone);
  fs::remove(first.path_of("lock"));
  // Over NFS, this is the lock that another machine would find.
  EXPECT_EQ(File(first.path_of("job"), File::Mode::kLock).try_lock(), File::Lock::kHeldByAnother);
  fs::remove(first.path_of("job"));
  EXPECT_THAT([&] { const WorkFolder second(scratch.path(), "a job", alone, true); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("another run")));
}

TEST(MeddledFolder, SweepsThatHavePassedEachOtherAreRefused) {
  const Scratch scratch;
  OneProcess alone;
  const WorkFolder folder(scratch.path(), "one name for two jobs", alone);
  pegs::Run run;
  const PegProblem problem = named("triangle", "a1", "a1");
  Counter(run, {{}, &folder}).count(problem, {.depth = 9});
  EXPECT_THAT(
      [&] {
        Counter(run, {{}, &folder}).count(problem, {Question::kSolutions});
      },
      testing::ThrowsMessage<InputError>(testing::HasSubstr("passed each other")));
}

}  // namespace
}  // namespace pegs::test
