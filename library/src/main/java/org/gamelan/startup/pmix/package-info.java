/** A rank's side of PMIx, through the site's libpmix: for Open MPI's mpirun and for Slurm. */
@NullMarked
package org.gamelan.startup.pmix;

import org.jspecify.annotations.NullMarked;
