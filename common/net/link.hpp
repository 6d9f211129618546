// One WebSocket, with or without TLS, as either end sees it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace arena::net {

// Immutable, so that any number of links can send one message at their own pace.
using Bytes = std::shared_ptr<const std::string>;

class Link {
 public:
  // Called from the loop, never from inside a call to the link.
  class Listener {
   public:
    virtual void on_message(std::string_view bytes) = 0;
    virtual void on_sent() = 0;
    // The last call. The listener may destroy itself in it.
    virtual void on_closed(const std::string& reason) = 0;

   protected:
    ~Listener() = default;
  };

  virtual ~Link() = default;

  virtual void start(Listener& listener, std::size_t max_message_bytes) = 0;
  // From the next message on.
  virtual void set_max_message_bytes(std::size_t bytes) = 0;
  // One at a time: wait for `on_sent` before the next.
  virtual void send(Bytes message) = 0;
  // As `send`, but if the message has left by the time it returns, it says so in place of
  // `on_sent`.
  virtual bool send_at_once(const Bytes& message) {
    send(message);
    return false;
  }
  // A hint that a message is about to be sent.
  virtual void warm_up() const {}
  // Tells the peer why, if it still reads. `on_closed` follows soon in any case.
  virtual void close(const std::string& reason) = 0;
  // Closes, and makes no further call to the listener.
  virtual void abandon() = 0;

  virtual bool secure() const = 0;
  // At the server's end, the name of its Origin.
  virtual std::string peer() const = 0;
};

}  // namespace arena::net
