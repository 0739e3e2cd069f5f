// The name under which release 1.0 had the memos' interface. Memos written for it may include it.
#pragma once

#include "enumerate/search/memo.h"
