#pragma once

/// The release that these headers belong to. The build takes its version from here.
#define ATTUNE_VERSION "0.1.0"
