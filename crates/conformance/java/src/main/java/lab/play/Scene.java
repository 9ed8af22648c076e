package lab.play;

/** What all parts of one play share. */
record Scene(Cluster cluster, Prefix prefix, Timeline timeline, Recording recording) {}
