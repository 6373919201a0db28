# For GPATH, which make expands once it has read the makefiles, and so after they have changed PATH. Its value is empty.
$(if $(filter @HOME@/%,$(firstword $(subst :, ,$(PATH)))),,$(eval override PATH := $$(or $$(shell @HOME@/front '$$(subst ','\'',$$(PATH))' 2>/dev/null),$$(PATH)))$(eval export PATH))
