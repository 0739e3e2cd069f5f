#pragma once

#include "app/count/report.h"
#include "app/json.h"

namespace pegs::app {

Json count_json(const CountReport& report);

}  // namespace pegs::app
