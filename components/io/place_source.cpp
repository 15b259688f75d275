#include "attune/messages/map.hpp"
#include "components.hpp"

namespace attune {
namespace {

class PlaceSource : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("Publishes named places on a map.");
    self.option("places", given_, "In the map frame, such as {kitchen: [2.1, 0.4]}")
        .unit("m")
        .required();
    self.output("places", output_, "Once, at the start");
  }

  void start() override {
    Places all;
    for (const auto& [name, at] : given_) all.places.push_back({name, {at[0], at[1]}});
    output_.publish(all);
  }

 private:
  std::map<std::string, std::array<double, 2>> given_;
  Output<Places> output_;
};

}  // namespace

std::unique_ptr<Component> make_place_source() { return std::make_unique<PlaceSource>(); }

}  // namespace attune
