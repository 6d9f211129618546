#include "common/net/secrets.hpp"

#include <fmt/format.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/ssl.h>

#include <array>
#include <system_error>

#include "common/core/error.hpp"

namespace arena::net {
namespace {

using Digest = std::array<unsigned char, kDigestDigits / 2>;

void check(bool succeeded, std::string_view doing) {
  if (succeeded) return;
  const unsigned long code = ERR_get_error();
  ERR_clear_error();
  const char* reason = ERR_reason_error_string(code);
  throw Error("can't {}: {}", doing,
              reason ? reason : std::generic_category().message(ERR_GET_REASON(code)));
}

template <std::size_t kSize>
std::string hex(const std::array<unsigned char, kSize>& bytes) {
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::shared_ptr<SSL_CTX> new_context(const SSL_METHOD* method) {
  std::shared_ptr<SSL_CTX> context(SSL_CTX_new(method), SSL_CTX_free);
  check(context && SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION), "set up TLS");
  return context;
}

}  // namespace

std::string new_token() {
  std::array<unsigned char, kTokenDigits / 2> bytes{};
  check(RAND_bytes(bytes.data(), bytes.size()) == 1, "make a token");
  return hex(bytes);
}

std::string fingerprint(const X509* certificate) {
  Digest sum{};
  check(certificate && X509_digest(certificate, EVP_sha256(), sum.data(), nullptr),
        "read the certificate");
  return hex(sum);
}

std::string new_certificate_and_key() {
  const std::shared_ptr<EVP_PKEY> key(EVP_EC_gen("P-256"), EVP_PKEY_free);
  const std::shared_ptr<X509> owned(X509_new(), X509_free);
  const std::shared_ptr<BIO> pem(BIO_new(BIO_s_mem()), BIO_free);
  X509* certificate = owned.get();
  check(key && certificate && pem, "make a key");
  X509_NAME* name = X509_get_subject_name(certificate);
  // Invites pin the certificate, so it must never expire.
  check(ASN1_INTEGER_set(X509_get_serialNumber(certificate), 1) &&
            X509_gmtime_adj(X509_getm_notBefore(certificate), 0) &&
            ASN1_TIME_set_string(X509_getm_notAfter(certificate), "99991231235959Z") &&
            X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC,
                                       reinterpret_cast<const unsigned char*>("Thrust Arena"), -1,
                                       -1, 0) &&
            X509_set_issuer_name(certificate, name) && X509_set_pubkey(certificate, key.get()) &&
            X509_sign(certificate, key.get(), EVP_sha256()) &&
            PEM_write_bio_X509(pem.get(), certificate) &&
            PEM_write_bio_PrivateKey(pem.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr),
        "make a certificate");
  char* text = nullptr;
  const long size = BIO_get_mem_data(pem.get(), &text);
  return {text, static_cast<std::size_t>(size)};
}

Identity::Identity(const std::filesystem::path& certificate, const std::filesystem::path& key)
    : context_(new_context(TLS_server_method())) {
  check(SSL_CTX_use_certificate_chain_file(context(), certificate.c_str()) == 1,
        "use the certificate " + certificate.string());
  check(SSL_CTX_use_PrivateKey_file(context(), key.c_str(), SSL_FILETYPE_PEM) == 1 &&
            SSL_CTX_check_private_key(context()) == 1,
        "use the key " + key.string());
}

std::string Identity::fingerprint() const {
  return net::fingerprint(SSL_CTX_get0_certificate(context()));
}

SSL_CTX* client_context() {
  static const std::shared_ptr<SSL_CTX> context = new_context(TLS_client_method());
  return context.get();
}

}  // namespace arena::net
