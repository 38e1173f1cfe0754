#pragma once

#include "core/device/messages.h"
#include "core/device/process/channel.h"

namespace lanescope {

Packet encode(const Request& request);
Packet encode(const Reply& reply);
Request decodeRequest(Packet packet);
Reply decodeReply(Packet packet);

} // namespace lanescope
