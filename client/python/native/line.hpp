// A session with a server, kept up by a thread of its own: however long Python is busy, the server
// is answered and frames don't pile up.
#pragma once

#include <condition_variable>
#include <span>
#include <thread>

#include "client/connection/client.hpp"

namespace arena::python {

class Line {
 public:
  struct View {
    std::shared_ptr<const Stage> stage;
    Scene scene;
  };
  // What the ship that this session flies senses, by input channel, and the score that it has.
  struct Senses {
    std::vector<float> inputs;
    int score = 0;
  };

  // `while_waiting` is called now and then during every wait, which it may end by throwing.
  Line(const Destination& destination, std::function<void()> while_waiting);
  ~Line() { close(); }
  Line(const Line&) = delete;
  Line& operator=(const Line&) = delete;

  // These four wait, and throw if the session ends first.
  proto::Welcome welcome();
  // Throws the refusal, if that is the answer.
  proto::Reply ask(proto::ClientMessage request);
  // The oldest that is kept.
  View next_view();
  // The newest, once there are new ones. Throws if the server has taken the seat away.
  Senses next_senses();
  void steer(std::span<const float> actions);
  void close();

 private:
  template <class Ready>
  std::unique_lock<std::mutex> wait_for(const Ready& ready);
  template <class Change>
  void publish(const Change& change);
  void run(const Destination& destination);
  void on_stage(const Stage& stage);
  void on_scene(const Scene& scene);
  void on_inspection(const proto::Inspection& inspection);
  void on_reply(const proto::ClientMessage& request, const proto::Reply& reply);

  std::function<void()> while_waiting_;
  net::Loop loop_;

  // These belong to the thread.
  std::optional<Client> client_;
  std::shared_ptr<const Stage> stage_;
  std::optional<int> ship_;
  int score_ = 0;
  bool stopping_ = false;

  std::mutex mutex_;  // guards the rest
  std::condition_variable changed_;
  std::optional<proto::Welcome> welcome_;
  std::optional<std::string> closed_;
  std::deque<View> views_;
  std::optional<Senses> senses_;
  bool unseated_ = false;

  std::once_flag closing_;
  std::thread thread_;
};

}  // namespace arena::python
