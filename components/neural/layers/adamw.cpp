#include "adamw.hpp"

#include <algorithm>

#include "eigen_views.hpp"

namespace attune::neural {
namespace {

constexpr float mean_memory = 0.9F;
constexpr float square_memory = 0.999F;

}  // namespace

AdamW::AdamW(std::vector<Parameter*> parameters) : parameters_(std::move(parameters)) {
  Index count = 0;
  for (const Parameter* parameter : parameters_) count += parameter->value.size();
  moments_.resize(2, count);
}

bool AdamW::step(const Step& step) {
  float squares = 0;
  for (const Parameter* parameter : parameters_)
    squares += flat(parameter->gradient).square().sum();
  if (!std::isfinite(squares)) return false;
  const float scale = step.clip > 0 ? std::min(1.0F, step.clip / std::sqrt(squares)) : 1;
  const auto age = static_cast<float>(++steps_);
  const float rate = step.rate / (1 - std::pow(mean_memory, age));
  const float unbias = 1 / (1 - std::pow(square_memory, age));

  Index first = 0;
  for (Parameter* parameter : parameters_) {
    const float kept = parameter->decays ? 1 - step.rate * step.decay : 1;
    adam_update({scale, mean_memory, square_memory, unbias, rate, kept}, *parameter,
                moments_.row(0) + first, moments_.row(1) + first);
    first += parameter->value.size();
  }
  return true;
}

void AdamW::save(Model& model, const std::string& name) const {
  save_matrix(moments_, model, name + ".moments");
  model.put(name + ".steps", std::vector{steps_});
}

void AdamW::load(const Model& model, const std::string& name) {
  moments_ = load_matrix(model, name + ".moments", moments_.rows, moments_.columns);
  steps_ = model.get<std::int64_t>(name + ".steps", {1}).front();
}

}  // namespace attune::neural
