// bad-link: joins two TUN devices, near0 and far0, with delay, jitter and loss in both directions,
// for kernels without netem. SIGUSR1 cuts the link and SIGUSR2 mends it.

#include <fcntl.h>
#include <linux/if.h>
#include <linux/if_tun.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <deque>
#include <random>

#include "common/core/error.hpp"
#include "common/program/command_line.hpp"

namespace arena {
namespace {

using Clock = std::chrono::steady_clock;

struct Quality {
  int delay_ms = 150;
  int jitter_ms = 30;
  float loss = 0.02F;
};

struct Packet {
  Clock::time_point due;
  std::string bytes;
};

volatile std::sig_atomic_t cut = 0;

int open_tun(std::string_view name) {
  const int device = open("/dev/net/tun", O_RDWR | O_NONBLOCK | O_CLOEXEC);
  ifreq request{};
  request.ifr_flags = IFF_TUN | IFF_NO_PI;
  name.copy(request.ifr_name, IFNAMSIZ - 1);
  if (device < 0 || ioctl(device, TUNSETIFF, &request) != 0)
    throw Error("can't make the device {}: {}", name, std::generic_category().message(errno));
  return device;
}

// Packets keep their order, as they do in a router's queue.
[[noreturn]] void relay(const Quality& quality) {
  std::signal(SIGUSR1, [](int) { cut = 1; });
  std::signal(SIGUSR2, [](int) { cut = 0; });
  std::array<pollfd, 2> ends{{{open_tun("near0"), POLLIN}, {open_tun("far0"), POLLIN}}};
  fmt::print("ready\n");
  std::fflush(stdout);
  std::mt19937 random(1);
  std::bernoulli_distribution lost(quality.loss);
  std::uniform_int_distribution jitter(-quality.jitter_ms, quality.jitter_ms);
  std::array<std::deque<Packet>, 2> queues;
  std::array<char, 1 << 16> buffer;
  for (;;) {
    poll(ends.data(), ends.size(), 2);
    for (int from = 0; from < 2; ++from) {
      std::deque<Packet>& queue = queues[from];
      for (ssize_t size = 0; (size = read(ends[from].fd, buffer.data(), buffer.size())) > 0;) {
        if (cut != 0 || lost(random)) continue;
        queue.push_back(
            {Clock::now() + std::chrono::milliseconds(quality.delay_ms + jitter(random)),
             std::string(buffer.data(), size)});
      }
      for (; !queue.empty() && queue.front().due <= Clock::now(); queue.pop_front())
        std::ignore =
            write(ends[1 - from].fd, queue.front().bytes.data(), queue.front().bytes.size());
    }
  }
}

}  // namespace
}  // namespace arena

int main(int argc, char** argv) {
  arena::Quality quality;
  return arena::run_program(
      "bad-link", "Relays packets between two TUN devices, badly.", argc, argv,
      [&](arena::Command command) {
        command.number("--delay", quality.delay_ms, 0, 10'000, "Milliseconds each way");
        command.number("--jitter", quality.jitter_ms, 0, 10'000, "Milliseconds more or less");
        command.number("--loss", quality.loss, 0.F, 1.F, "The share of packets lost each way");
        command.action([&] { arena::relay(quality); });
      });
}
