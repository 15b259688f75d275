// A plugin with one component. 'attune components my.parrot --plugin FILE' describes it.

#include "parrot.hpp"

#include "attune/messages/speech.hpp"
#include "attune/plugin.hpp"

namespace {

class Parrot : public attune::Component {
 public:
  void declare(attune::Declaration& self) override {
    self.about("Repeats what it hears, but not too often.");
    self.option("rest", rest_, "How long it keeps quiet afterwards");
    self.input("heard", &Parrot::hear, "What a person says");
    self.output("remarks", remarks_, "What it says back");
    self.metric("remarks", count_, "How many it made");
  }

 private:
  void hear(const attune::Speech& speech) {
    if (now() < quiet_until_) return;
    quiet_until_ = now() + rest_;
    remarks_.publish({speech.text, static_cast<std::int32_t>(++count_)});
  }

  attune::Duration rest_ = std::chrono::seconds(5);
  attune::Output<ParrotRemark> remarks_;
  attune::Time quiet_until_{};
  double count_ = 0;
};

}  // namespace

ATTUNE_PLUGIN(registry) { registry.add<Parrot>("my.parrot"); }
