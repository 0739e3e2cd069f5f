// The little of the Python module that must be C++: jobs on threads of their own, and fields as Python's
// values.
//
// Nothing here releases the interpreter's lock. At exit Python ends a daemon thread as it takes the lock
// back, and would do so through these frames. So a job signals a file descriptor, and Python waits on that.
#include <pegs/table.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <future>
#include <mutex>

#include "commands/commands.h"
#include "commands/report/json.h"

namespace {

namespace py = pybind11;
using pegs::command::Json;
using namespace pegs::v1;

py::object text_of(std::string_view bytes) {
  return py::bytes(bytes.data(), bytes.size()).attr("decode")("utf-8", "replace");
}

py::object int_of(const std::string& digits) {
  return py::reinterpret_steal<py::object>(PyLong_FromString(digits.c_str(), nullptr, 10));
}

py::object value_of(const Json& field) {  // NOLINT(misc-no-recursion)
  if (const auto digits = pegs::command::count_in(field)) return int_of(*digits);
  if (field.is_string()) return text_of(field.get_ref<const std::string&>());
  if (field.is_boolean()) return py::bool_(field.get<bool>());
  if (field.is_number_float()) return py::float_(field.get<double>());
  if (field.is_number()) return int_of(field.dump());
  if (field.is_null()) return py::none();
  py::list items;
  py::dict named;
  for (const auto& item : field.items()) {
    if (field.is_array()) {
      items.append(value_of(item.value()));
    } else {
      const auto number = pegs::parse_number(item.key());  // Such as a number of moves, or a numbered hole.
      named[number ? py::int_(*number) : text_of(item.key())] = value_of(item.value());
    }
  }
  return field.is_array() ? py::object(items) : py::object(named);
}

// A forked process must not destroy what it inherited: that would wait for threads that it does not have.
template <class Object>
struct DeleteUnlessForked {
  pid_t maker = getpid();

  void operator()(Object* object) const {
    if (getpid() == maker) delete object;
  }
};

template <class Object>
using Owned = std::unique_ptr<Object, DeleteUnlessForked<Object>>;

class Job {
 public:
  // `work` runs without the interpreter. It returns a function that makes its result, once the lock is held.
  using Finish = std::function<py::object()>;
  using Work = std::function<Finish(const Client&, Job&)>;

  explicit Job(Work work) {
    if (descriptor_ < 0) throw std::system_error(errno, std::generic_category());
    client_.cancelled = [this] { return cancelled_.load(); };
    client_.on_progress = [this](const Client::Progress& now) {
      const std::lock_guard lock(mutex_);
      latest_ = {now.stage, now.fraction};
    };
    thread_ = std::async(std::launch::async, [this, own = std::move(work)] {
      const std::shared_ptr<void> signal(nullptr, [this](void*) { eventfd_write(descriptor_, 1); });
      return own(client_, *this);
    });
  }
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() {
    stop();
    close(descriptor_);
  }

  int descriptor() const { return descriptor_; }
  void cancel() { cancelled_ = true; }
  void stop() {
    cancel();
    if (thread_.valid()) thread_.wait();
  }
  std::optional<std::pair<std::string, double>> progress() {
    const std::lock_guard lock(mutex_);
    return std::exchange(latest_, std::nullopt);
  }
  void add_report(Json fields) { reports_.push_back(std::move(fields)); }

  // These are for when the descriptor is readable.
  py::object result() { return thread_.get()(); }
  py::object reports() const { return value_of(reports_); }

 private:
  int descriptor_ = eventfd(0, EFD_CLOEXEC);
  std::atomic<bool> cancelled_ = false;
  std::mutex mutex_;
  std::optional<std::pair<std::string, double>> latest_;
  Json reports_ = Json::array();
  Client client_;
  std::future<Finish> thread_;
};

Owned<Job> start(Job::Work work) { return Owned<Job>(new Job(std::move(work))); }

// Its result is the notes.
Owned<Job> start_request(const std::string& command,
                         const std::vector<std::pair<std::string, std::string>>& options) {
  const Request request{command, {options.begin(), options.end()}};
  return start([request](const Client& client, Job& job) {
    const auto take = [&](Json fields) { job.add_report(std::move(fields)); };
    return [notes = pegs::command::run_request(request, client, take).notes] { return value_of(notes); };
  });
}

Owned<Job> start_opening(const std::string& path) {
  return start([path](const Client& client, Job&) {
    return [table = StoredTable(path, client)] { return py::cast(table); };
  });
}

Owned<Job> start_look_up(const StoredTable& table, const std::string& cells) {
  return start([table, cells](const Client& client, Job&) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(cells.data());
    return [counts = table.solutions(bytes, cells.size() / table.holes().size(), client)] {
      py::list all;
      for (const std::string& digits : counts) all.append(int_of(digits));
      return py::object(all);
    };
  });
}

std::vector<std::string> winning_jumps(const StoredTable& table, std::string cells) {
  cells.resize(table.holes().size());
  return table.winning_jumps(reinterpret_cast<const std::uint8_t*>(cells.data()));
}

void raise_own_error(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const Error& error) {
    constexpr std::array kNames{"InputError", "LimitError", "Error", "FaultError"};
    const py::object type =
        py::module_::import("pegs.errors").attr(kNames[static_cast<size_t>(error.kind())]);
    const py::object raised = type(text_of(error.what()));
    if (const Json fields = pegs::command::error_fields(error); fields.contains("limit"))
      raised.attr("limit") = value_of(fields["limit"]);
    PyErr_SetObject(type.ptr(), raised.ptr());
  }
}

}  // namespace

PYBIND11_MODULE(_core, module) {  // NOLINT: the macro's own code is not ours to mend.
  py::register_local_exception_translator(raise_own_error);
  py::class_<Job, Owned<Job>>(module, "Job")
      .def("fileno", &Job::descriptor)
      .def("cancel", &Job::cancel)
      .def("stop", &Job::stop)
      .def("progress", &Job::progress)
      .def("result", &Job::result)
      .def("reports", &Job::reports);
  py::class_<StoredTable, Owned<StoredTable>>(module, "StoredTable")
      .def("holes", &StoredTable::holes)
      .def("board", &StoredTable::board)
      .def("lattice", &StoredTable::lattice)
      .def("start_look_up", start_look_up)
      .def("winning_jumps", winning_jumps);
  module.def("start_request", start_request).def("start_opening", start_opening);
  module.def("suggest_or_list", pegs::suggest_or_list).def("version", version_in_full);
}
