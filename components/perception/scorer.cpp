#include "scorer.hpp"

namespace attune::voice {
namespace {

class OnColumns : public Scorer {
 public:
  OnColumns(std::vector<std::size_t> columns, std::unique_ptr<Scorer> scorer)
      : columns_(std::move(columns)), scorer_(std::move(scorer)) {}

  void fit(const Examples& all, Random random, const Work& work) override {
    scorer_->fit({chosen(all.inputs), all.classes, all.speakers, all.targets, all.class_count},
                 random, work);
  }
  Matrix scores(const Matrix& inputs) override { return scorer_->scores(chosen(inputs)); }
  void save(Model& model, const std::string& name) const override { scorer_->save(model, name); }
  void load(const Model& model, const std::string& name) override { scorer_->load(model, name); }

 private:
  Matrix chosen(const Matrix& inputs) const {
    Matrix result{inputs.rows, std::ssize(columns_)};
    for (Index row = 0; row < result.rows; ++row) {
      for (Index i = 0; i < result.columns; ++i) result.row(row)[i] = inputs.row(row)[columns_[i]];
    }
    return result;
  }

  std::vector<std::size_t> columns_;
  std::unique_ptr<Scorer> scorer_;
};

}  // namespace

std::unique_ptr<Scorer> on_columns(std::vector<std::size_t> columns,
                                   std::unique_ptr<Scorer> scorer) {
  return std::make_unique<OnColumns>(std::move(columns), std::move(scorer));
}

Examples Examples::rows_where(const std::function<bool(std::size_t row)>& is_wanted) const {
  Examples chosen{.inputs = {0, inputs.columns}, .class_count = class_count};
  chosen.inputs.values.reserve(inputs.values.size());
  for (Index i = 0; i < inputs.rows; ++i) {
    if (!is_wanted(static_cast<std::size_t>(i))) continue;
    chosen.inputs.values.insert(chosen.inputs.values.end(), inputs.row(i), inputs.row(i + 1));
    ++chosen.inputs.rows;
    chosen.classes.push_back(classes[i]);
    chosen.speakers.push_back(speakers[i]);
    chosen.targets.push_back(targets[i]);
  }
  return chosen;
}

}  // namespace attune::voice
