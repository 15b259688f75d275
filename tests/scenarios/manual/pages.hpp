#pragma once

#include <string>
#include <vector>

#include "support/support.hpp"

namespace attune::test {

/// A fenced block of code.
struct Block {
  std::string language;
  std::string file;    ///< That the page says to save it as.
  bool is_run = true;  ///< False after a comment "Not run: ...".
  std::string text;
};

/// A Markdown file of the manual.
struct Page {
  /// `file` is from the project's root.
  explicit Page(std::string file);

  /// What stands between backticks in its prose.
  std::vector<std::string> spans() const;

  std::string name;
  std::vector<Block> blocks;
  std::string prose;  ///< All but the blocks.
};

/// The README, the changelog and docs/.
std::vector<Page> manual();

/// A copy of the project's root, with stand-ins for the files that a reader would bring. It is the
/// working directory for as long as it lives.
class ReadersFolder : public Scratch {
 public:
  ReadersFolder();
  ~ReadersFolder();

  /// Runs a script there, with `attune` on the path, and requires that all of it succeeds.
  void run(const std::string& script) const;

 private:
  std::filesystem::path before_ = std::filesystem::current_path();
};

/// Requires that `attune check` finds nothing wrong with these components, but for their links.
void check_components(const Scratch& folder, const std::string& components,
                      const std::vector<std::string>& set = {});

}  // namespace attune::test
