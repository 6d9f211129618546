#include "common/net/headcount.hpp"

#include "common/core/error.hpp"

namespace arena::net {

Admission::Admission(std::shared_ptr<Headcount> heads, Origin origin)
    : heads_(std::move(heads)), origin_(std::move(origin)) {
  if (heads_->in_all >= heads_->most.in_all) {
    throw Error("the server has its limit of {} connections", heads_->most.in_all);
  }
  count_at(origin_);
  ++heads_->in_all;
}

Admission::~Admission() {
  discount();
  --heads_->in_all;
}

void Admission::move_to(Origin origin) {
  if (origin.name == origin_.name) return;
  count_at(origin);
  discount();
  origin_ = std::move(origin);
}

void Admission::count_at(const Origin& origin) {
  const ConnectionLimits& most = heads_->most;
  int& count = heads_->by_origin[origin.name];
  if (count >= most.per_address && !(most.spare_loopback && origin.loopback)) {
    throw Error("your address has its limit of {} connections", most.per_address);
  }
  ++count;
}

void Admission::discount() {
  const auto same = heads_->by_origin.find(origin_.name);
  if (--same->second == 0) heads_->by_origin.erase(same);
}

}  // namespace arena::net
