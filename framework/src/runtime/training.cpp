#include "attune/training.hpp"

#include "config/overrides.hpp"
#include "runtime/part.hpp"
#include "store/write_failure.hpp"

namespace attune {
namespace {

namespace fs = std::filesystem;

Value options_from(const std::vector<std::string>& set, Problems& problems) {
  Value options = Value::map();
  for (const Override& change : parse_overrides(set, problems)) {
    problems.attempt([&] { change.apply(options); });
  }
  return options;
}

void require_data(const fs::path& data) {
  if (!fs::exists(data))
    throw InputError({data.string()}, "there is no such file", "Check --data.");
}

std::vector<std::string> learning_types(const Registry& registry) {
  auto types = registry.types();
  std::erase_if(types,
                [&](const auto& type) { return Part(registry, type, {}).learner() == nullptr; });
  return types;
}

}  // namespace

Model train(const Registry& registry, const std::string& type, const fs::path& data,
            const fs::path& out, const Settings& settings) {
  Part part(registry, type, {});
  if (part.learner() == nullptr) {
    throw InputError({}, type + " has nothing to learn",
                     "These have: " + join(learning_types(registry), ", ") + ".");
  }
  Recipe recipe{.seed = settings.seed};
  if (!data.empty()) {
    require_data(data);
    recipe.data = data;
  }
  std::error_code missing;
  if (fs::is_directory(out) || fs::equivalent(out, data, missing)) {
    throw InputError({out.string()}, "the model would replace a folder or its own data",
                     "Give --out another name.");
  }
  Problems problems;
  part.configure_to_train(options_from(settings.set, problems), recipe, problems);
  problems.throw_if_any();

  prepare_to_write(out);
  const fs::path checkpoint = out.string() + "." + part.recipe_key().substr(0, 12) + ".checkpoint";
  Model model = part.train(settings.work, checkpoint);
  model.write(out);
  fs::remove(checkpoint);
  return model;
}

void predict(const Registry& registry, const fs::path& model, const Prediction& prediction,
             const std::vector<std::string>& set) {
  const Model stored = Model::read(model);
  require_data(prediction.data);
  Part part(registry, stored.type, {stored.file});
  Problems problems;
  part.configure_with_model(options_from(set, problems), stored, stored.type, problems);
  problems.throw_if_any();
  problems.attempt([&] { part.learner()->predict(prediction); }, {prediction.data.string()});
  problems.throw_if_any();
}

}  // namespace attune
