#include "sweep/local.hpp"

#include <fmt/core.h>

#include <deque>

#include "report/track.hpp"
#include "runtime/model_cache.hpp"
#include "runtime/simulation.hpp"
#include "sweep/journal.hpp"
#include "sweep/workers.hpp"

namespace attune::sweep {
namespace {

namespace fs = std::filesystem;

/// About a thousand points.
constexpr std::size_t allowance_of_a_view = std::size_t{64} * 1024;

/// Collects the frames of the Curves views. The others stay off, and cost nothing.
class CurveTracks {
 public:
  explicit CurveTracks(const System& system) {
    const Assembly& assembly = system.assembly;
    for (std::size_t i = 0; i < assembly.parts.size(); ++i) {
      for (const auto& [title, view] : assembly.parts[i]->declaration().views) {
        const Track& track = tracks_.emplace_back(title, assembly.blueprint.parts[i].name, *view,
                                                  system.scheduler.clock(), allowance_of_a_view);
        if (track.kind() != "curves") tracks_.pop_back();
      }
    }
  }

  std::string json() const {
    std::vector<std::string> tracks;
    for (const Track& track : tracks_) {
      if (!track.is_empty()) tracks.push_back(track.json());
    }
    return "[" + join(tracks, ",") + "]";
  }

 private:
  std::deque<Track> tracks_;
};

struct Ending {
  Run run;
  std::string curves = "[]";
};

Ending do_run(const Plan& plan, std::size_t index, const Work& work) {
  Settings settings = plan.settings_of(plan.condition_of(index));
  settings.seed = plan.seed_of(index);
  settings.work = work;
  try {
    System system(
        plan.registry, plan.assemble(settings), settings,
        plan.sweep.keep_files ? plan.sweep.folder / "runs" / std::to_string(index + 1) : "");
    const CurveTracks tracks(system);
    simulate(system, settings);
    const Outcome outcome = score(system);
    Run run{outcome.passed() ? Run::Status::passed : Run::Status::unmet};
    for (const SweepResults::Metric& metric : plan.blank.metrics) {
      const auto found = system.assembly.metrics.find(metric.name);
      run.metrics.push_back(found == system.assembly.metrics.end() ? NAN : *found->second->value);
    }
    std::vector<std::string> missed;
    for (const Score& score : outcome.scores) {
      if (!score.met) missed.push_back(fmt::format("{} is not {}", score.name, score.expected));
    }
    run.error = join(missed, "; ");
    return {std::move(run), tracks.json()};
  } catch (const std::exception& error) {
    return {{.status = Run::Status::failed, .error = error.what()}};
  }
}

fs::file_time_type time_of(const fs::path& file) {
  std::error_code missing;
  return fs::last_write_time(file, missing);
}

}  // namespace

LocalRunner::LocalRunner(const Plan& plan) : plan_(plan) {
  for (const fs::path& file : plan.inputs) times_[file] = time_of(file);
}

const fs::path* LocalRunner::changed_file(std::size_t condition) const {
  for (const fs::path& file : plan_.checked[condition].inputs) {
    if (time_of(file) != times_.at(file)) return &file;
  }
  return nullptr;
}

void LocalRunner::train() const {
  std::vector<Recipient> missing;
  for (const auto& [name, recipient] : plan_.models) {
    if (!fs::exists(plan_.settings_of(recipient.condition).cache / name))
      missing.push_back(recipient);
  }
  const Work& shown = plan_.sweep.settings.work;
  const auto count = static_cast<double>(missing.size());
  // A training that fails is left to the runs that need it, which then fail with its message.
  const auto train_one = [&](std::size_t job, const Work& work) {
    Settings settings = plan_.settings_of(missing[job].condition);
    settings.work = work;
    try {
      load_from_cache(*plan_.assemble(settings).parts.at(missing[job].part), settings);
    } catch (const std::exception&) {
      return;
    }
  };
  run_in_workers({missing.size(), train_one, [](std::size_t /*job*/, const Death& /*death*/) {},
                  [&](std::size_t done, double parts) {
                    shown.progress(fmt::format("Training, {} of {} models done", done, count),
                                   (static_cast<double>(done) + parts) / count);
                  }},
                 shown.threads);
}

void LocalRunner::run(const std::vector<std::size_t>& runs) const {
  const fs::path& folder = plan_.sweep.folder;
  const Work& shown = plan_.sweep.settings.work;
  JournalWriter of_worker(folder);  // Each worker has a copy, which makes a file of its own.
  JournalWriter of_parent(folder);
  const auto run_one = [&](std::size_t job, const Work& work) {
    const Ending ending = do_run(plan_, runs[job], work);
    if (const fs::path* file = changed_file(plan_.condition_of(runs[job]))) {
      throw RunError(fmt::format(
          "{} changed while the sweep ran. Undo that and resume, or begin again with --restart.",
          file->string()));
    }
    of_worker.add(runs[job], ending.run, ending.curves);
  };
  const auto note_death = [&](std::size_t job, const Death& death) {
    of_parent.add(runs[job],
                  {.status = death.is_from_outside ? Run::Status::interrupted : Run::Status::failed,
                   .error = death.cause});
  };
  const auto show = [&](std::size_t done, double /*parts*/) {
    plan_.show_progress(plan_.run_count() - runs.size() + done);
  };
  run_in_workers({runs.size(), run_one, note_death, show}, shown.threads);
}

}  // namespace attune::sweep
