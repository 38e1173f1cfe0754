#include "core/engine/remote/connection.h"

#include "core/base/ascii.h"
#include "core/data/number_text.h"
#include "core/engine/remote/link.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

std::mutex connectionsMutex;
std::vector<Connection*> openConnections;

} // namespace

void requirePlainDestination(std::string_view name) {
    const auto isPlain = [](char each) {
        return isAsciiLetter(each) || isDigit(each) || std::string_view("._-@:/[]").find(each) != std::string::npos;
    };
    const auto startsOption = [](char before, char each) { return each == '-' && (before == '@' || before == '/'); };
    if (name.empty() || name.starts_with('-') || !std::ranges::all_of(name, isPlain) ||
        std::ranges::adjacent_find(name, startsOption) != name.end()) {
        throw InputError(fmt::format("{} is not the name of a computer. Write it as gpu.example.edu, as "
                                     "ada@gpu.example.edu or as a Host of ~/.ssh/config, where options go too.",
                                     quoteText(name)));
    }
}

Connection::Connection(const Host& host) : m_host(host) {
    requirePlainDestination(host.destination);
    if (host.launcher.size() >= remote::longestLine || host.launcher.find('\n') != std::string::npos) {
        throw InputError(fmt::format("A launcher is one line, of fewer than {} bytes.", remote::longestLine));
    }
    const std::scoped_lock lock(connectionsMutex);
    openConnections.push_back(this);
}

Connection::~Connection() {
    {
        const std::scoped_lock lock(connectionsMutex);
        std::erase(openConnections, this);
    }
    if (m_link) {
        m_link->hangUp();
    }
}

std::shared_ptr<remote::Link> Connection::linkTo(const std::string& destination) {
    const std::scoped_lock lock(connectionsMutex);
    const auto found = std::ranges::find_if(
        openConnections, [&](const Connection* each) { return each->m_host.destination == destination; });
    if (found == openConnections.end()) {
        throw LinkError(fmt::format("There is no connection to {}.", destination));
    }
    Connection& connection = **found;
    if (!connection.m_link || connection.m_link->isWorthReplacing()) {
        connection.m_link = std::make_shared<remote::Link>(connection.m_host);
    }
    return connection.m_link;
}

} // namespace lanescope
