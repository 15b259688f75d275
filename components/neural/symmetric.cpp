#include "symmetric.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

namespace attune::neural {
namespace {

template <class Number>
void solve_by_cholesky(std::span<const Number> a, MatrixView<Number> rows) {
  using Columns = Eigen::MatrixX<Number>;
  const Columns square = Columns::Map(a.data(), rows.columns, rows.columns);
  auto columns = Columns::Map(rows.data, rows.columns, rows.rows);
  const Columns right = columns;
  const Columns solution = square.llt().solve(right);
  columns = solution;
}

}  // namespace

void solve_each_row(std::span<const float> a, MatrixView<float> rows) {
  solve_by_cholesky(a, rows);
}

void solve_each_row(std::span<const double> a, MatrixView<double> rows) {
  solve_by_cholesky(a, rows);
}

PrincipalAxes::PrincipalAxes(MatrixView<const float> covariance) {
  const Eigen::MatrixXf square =
      Eigen::MatrixXf::Map(covariance.data, covariance.rows, covariance.rows);
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> solver(square);
  variances.assign_range(std::span(solver.eigenvalues().data(), square.rows()));
  directions.assign_range(std::span(solver.eigenvectors().data(), square.size()));
}

}  // namespace attune::neural
