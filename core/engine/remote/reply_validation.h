#pragma once

#include "core/engine/remote/messages.h"

namespace lanescope::remote {

// These throw FileFault unless what came keeps the promises of a worker on this computer. The contents of logs are
// left to their decoder, which trusts no driver either.

void validateScan(const DeviceScan& scan);
void validateReply(const Request& request, const Reply& reply);

} // namespace lanescope::remote
