#include "weights.hpp"

namespace attune::neural {
namespace {

Model::Shape shape_of(Index rows, Index columns) {
  return {static_cast<std::size_t>(rows), static_cast<std::size_t>(columns)};
}

}  // namespace

void save_matrix(const Matrix& matrix, Model& model, const std::string& name) {
  model.put(name, matrix.values, shape_of(matrix.rows, matrix.columns));
}

Matrix load_matrix(const Model& model, const std::string& name) {
  const Model::Shape& shape = model.shape(name);
  model.require(shape.size() == 2 && shape[0] > 0 && shape[1] > 0, "'" + name + "' is no matrix");
  return load_matrix(model, name, static_cast<Index>(shape[0]), static_cast<Index>(shape[1]));
}

Matrix load_matrix(const Model& model, const std::string& name, Index rows, Index columns) {
  return Matrix::of(rows, columns, model.get<float>(name, shape_of(rows, columns)));
}

void save_weights(Layer& layer, Model& model, const std::string& name) {
  int index = 0;
  for (const Parameter* parameter : layer.parameters())
    save_matrix(parameter->value, model, name + "." + std::to_string(index++));
}

void load_weights(Layer& layer, const Model& model, const std::string& name) {
  int index = 0;
  for (Parameter* parameter : layer.parameters()) {
    Matrix& value = parameter->value;
    value = load_matrix(model, name + "." + std::to_string(index++), value.rows, value.columns);
  }
}

}  // namespace attune::neural
