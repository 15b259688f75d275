#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "attune/learner.hpp"
#include "attune/registry.hpp"

namespace attune {

/// How to train a model: the `model` option, when it is a map.
struct Recipe {
  std::optional<std::filesystem::path> data;
  std::uint64_t seed = 1;

  void declare(Options& options) {
    options.option("data", data, "What to learn from, as for 'attune train --data'");
    options.option("seed", seed, "Of the training. The run's seed has no effect on it");
  }
};

/// A component with its declaration, from its creation until it is ready to start.
class ATTUNE_API Part {
 public:
  /// Throws InputError, at `where`, if the type is unknown.
  Part(const Registry& registry, std::string type, const Location& where);

  /// Sets the options, lets the component prepare, and reads a model file if one is named.
  /// `owner` names it in messages. Returns whether all was well.
  bool configure(Value options, const std::string& owner, Problems& problems);

  /// The same, for a part that is about to be trained by this recipe.
  bool configure_to_train(const Value& options, const Recipe& recipe, Problems& problems);

  /// The same, with a model that has been read.
  bool configure_with_model(const Value& options, const Model& model, const std::string& owner,
                            Problems& problems);

  /// Gives the learner its model.
  void load(Model model);

  /// Trains a twin by the recipe, so that this part only ever sees a stored model.
  Model train(const Work& work, const std::filesystem::path& checkpoint) const;

  /// A hash of all that the recipe's model depends on.
  std::string recipe_key() const;

  const std::string& type() const { return type_; }
  const Location& where() const { return options_.where; }
  Component& component() const { return *component_; }
  Declaration& declaration() const { return *declaration_; }
  /// Null unless it learns.
  Learner* learner() const { return dynamic_cast<Learner*>(component_.get()); }
  /// The options that the file gave, as they were understood.
  Value given_options() const;
  /// Null unless it has been given one, and after `release_model`.
  const Model* model() const { return model_ ? &*model_ : nullptr; }
  void release_model() { model_.reset(); }
  /// A hash of the model that it started from. Empty if it had none.
  const std::string& lineage() const { return lineage_; }
  bool has_recipe() const { return recipe_.has_value(); }

 private:
  bool set_options(const Value& options, const std::string& owner, Problems& problems);
  void adopt_recipe(const Recipe& recipe, const Location& where);

  const Registry* registry_;
  std::string type_;
  std::unique_ptr<Component> component_;
  std::unique_ptr<Declaration> declaration_;
  Value options_;
  std::optional<Recipe> recipe_;
  std::vector<std::filesystem::path> training_files_;
  std::optional<Model> model_;
  std::string lineage_;
};

}  // namespace attune
