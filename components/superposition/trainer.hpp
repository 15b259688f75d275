#pragma once

#include "attune/crew.hpp"
#include "neural/layers/adamw.hpp"
#include "pupil.hpp"

namespace attune::superposition {

/// A stage of training: what is learned, and by which modules. The others stay frozen.
struct Course {
  const char* name;
  Pupil::Stage SuperpositionOptions::* stage;
  double (Pupil::*lesson)(Pupil::Task);
  std::vector<std::string> modules;
};

/// In the order that they are taken.
ATTUNE_API std::span<const Course> courses();

/// Takes a network through one course. Each batch is cut into fixed pieces, and
/// follows from the seed and its number alone. So neither threads nor a restart change the result.
class ATTUNE_API Trainer {
 public:
  Trainer(Network& network, const Course& course, Random random);

  int updates() const { return updates_; }
  /// Returns the loss. Throws RunError if it, or a gradient, is not finite.
  double update(int number, Crew& crew);

  void save(Model& checkpoint) const;
  void load(const Model& checkpoint);

 private:
  using Parameters = std::vector<neural::Parameter*>;

  void collect(const Parameters& copy, float share);

  const Course* course_;
  SuperpositionOptions options_;
  Pupil::Stage stage_;
  int updates_;
  Random random_;
  Parameters parameters_;
  std::vector<neural::AdamW> optimisers_;  ///< One for each module.
  std::vector<Pupil> pupils_;
  std::vector<Parameters> copies_;  ///< Each pupil's.
};

/// Every course, and then the map from state to place.
Network train(const SuperpositionOptions& options, Random random, const Work& work,
              const std::filesystem::path& checkpoint);

}  // namespace attune::superposition
