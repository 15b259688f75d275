#include "runtime/part.hpp"

#include <fmt/core.h>

#include "runtime/external.hpp"
#include "store/hash.hpp"

namespace attune {

Part::Part(const Registry& registry, std::string type, const Location& where)
    : registry_(&registry),
      type_(std::move(type)),
      component_(registry.create(type_, where)),
      declaration_(std::make_unique<Declaration>(*component_)) {
  component_->declare(*declaration_);
}

bool Part::set_options(const Value& options, const std::string& owner, Problems& problems) {
  options_ = options;
  const std::size_t before = problems.count();
  Reading reading{problems};
  declaration_->read(options, owner, reading);
  training_files_ = std::move(reading.files);
  return problems.count() == before &&
         problems.attempt([&] { component_->prepare(); }, options.where);
}

bool Part::configure(Value options, const std::string& owner, Problems& problems) {
  const std::size_t before = problems.count();
  if (auto* external = dynamic_cast<External*>(component_.get())) {
    return set_options(options, owner, problems) &&
           problems.attempt([&] { external->add_ports(*declaration_, *registry_); }, options.where);
  }
  const Value model = learner() != nullptr ? options.take("model") : Value();
  std::optional<Model> stored;
  if (model.is_scalar()) {
    problems.attempt([&] {
      Reading reading{problems};
      stored = Model::read(ScalarForms::file(model, Option("model"), reading));
    });
  }
  if (stored) return configure_with_model(options, *stored, owner, problems);

  const bool is_set = set_options(options, owner, problems);
  if (model.is_null() && learner() != nullptr && learner()->needs().model) {
    problems.add(options.where, owner + " needs a 'model'",
                 "Name a file from 'attune train', or give a recipe: 'model: {data: FILE}'.");
  }
  if (model.is_map() || model.is_list()) {
    problems.attempt(
        [&] {
          Recipe recipe;
          read_options(recipe, model, "a model's recipe");
          if (is_set) adopt_recipe(recipe, model.where);
        },
        model.where);
  }
  return problems.count() == before;
}

bool Part::configure_to_train(const Value& options, const Recipe& recipe, Problems& problems) {
  return set_options(options, type_, problems) &&
         problems.attempt([&] { adopt_recipe(recipe, options.where); });
}

void Part::adopt_recipe(const Recipe& recipe, const Location& where) {
  if (recipe.data) {
    if (!std::filesystem::is_directory(*recipe.data)) training_files_.push_back(*recipe.data);
    for (auto& file : learner()->files_named_by(*recipe.data)) training_files_.push_back(file);
  } else if (learner()->needs().data) {
    throw InputError(where, type_ + " has no data to learn from",
                     "Give a recipe 'data: FILE', or give 'attune train' --data FILE.");
  }
  recipe_ = recipe;
}

bool Part::configure_with_model(const Value& options, const Model& model, const std::string& owner,
                                Problems& problems) {
  const std::size_t before = problems.count();
  if (learner() == nullptr || model.type != type_) {
    problems.add(options.where,
                 fmt::format("{} is a model for {}, not for {}", model.file, model.type, owner),
                 "Name another model, or change the type.");
    return false;
  }
  if (model.version > learner()->model_version()) {
    problems.add({model.file},
                 fmt::format("it has model version {}, and this {} reads up to {}", model.version,
                             type_, learner()->model_version()),
                 "Use a newer Attune, or train it again.");
    return false;
  }
  Reading stored{problems, {}, true};
  declaration_->read(model.options, owner, stored);
  const Value trained = declaration_->values(Options::Scope::training);
  if (!set_options(options, owner, problems)) return false;

  const Value wanted = declaration_->values(Options::Scope::training);
  for (const auto& [name, value, where] : options.entries()) {
    const Value* was = trained.find(name);
    if (was == nullptr || to_json(*was) == to_json(wanted.at(name))) continue;
    problems.add(where, fmt::format("{} was trained with {} = {}", model.file, name, to_json(*was)),
                 fmt::format("Leave '{}' out, or train a model with the new value.", name));
  }
  return problems.count() == before && problems.attempt([&] { load(model); }, {model.file});
}

void Part::load(Model model) {
  learner()->load(model);
  Hash hash;
  for (const auto& [name, tensor] : model.tensors()) hash.add(tensor.bytes);
  lineage_ = hash.hex();
  model_ = std::move(model);
}

Value Part::given_options() const {
  Value values = declaration_->values();
  std::erase_if(values.entries(),
                [&](const Value::Entry& entry) { return options_.find(entry.name) == nullptr; });
  return values;
}

Model Part::train(const Work& work, const std::filesystem::path& checkpoint) const {
  Part twin(*registry_, type_, where());
  Problems problems;
  twin.set_options(options_, type_, problems);
  problems.throw_if_any();

  const Recipe recipe = recipe_.value_or(Recipe{});
  Model model;
  problems.attempt(
      [&] { twin.learner()->train({recipe.data.value_or(""), recipe.seed, work, checkpoint}); },
      recipe.data ? Location{recipe.data->string()} : where());
  problems.throw_if_any();
  twin.learner()->save(model);
  model.type = type_;
  model.version = learner()->model_version();
  model.options = twin.declaration_->values();
  return model;
}

std::string Part::recipe_key() const {
  const Recipe recipe = recipe_.value_or(Recipe{});
  Hash hash;
  hash.add(fmt::format("{} {} {} {}", type_, Model::format_version, learner()->model_version(),
                       recipe.seed));
  hash.add(to_json(declaration_->values(Options::Scope::training)));
  const bool is_folder = recipe.data && std::filesystem::is_directory(*recipe.data);
  for (const auto& file : training_files_) {
    // In a folder of data the names are data too: they hold the labels.
    hash.add((is_folder ? file.lexically_proximate(*recipe.data) : file.extension()).string());
    hash.add_content(file);
  }
  return hash.hex();
}

}  // namespace attune
