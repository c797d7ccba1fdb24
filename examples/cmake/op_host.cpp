#include "register/op_impl_registry.h"
#include "scale_glue.h"

IMPL_OP_OPTILING(Scale).Tiling(tilerules::my_scale::gert_tiling, tilerules::my_scale::gert_data_bytes);
