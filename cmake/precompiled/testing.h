#pragma once

#include "standard.h"

#include <gmock/gmock.h>

#include <fstream>
#include <random>
