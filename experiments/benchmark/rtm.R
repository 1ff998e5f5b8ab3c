# Prints the seconds of one RTM sweep: Rscript rtm.R FOLDER TOPICS DOCUMENTS WORDS
arguments <- commandArgs(TRUE)
sizes <- as.integer(arguments[-1])
counts <- read.table(file.path(arguments[1], "counts"))
links <- read.table(file.path(arguments[1], "links"))
links <- links[links$V2 %in% counts$V1, ]  # it fails on a link to an empty document
everyone <- seq_len(sizes[2]) - 1
documents <- lapply(split(counts, factor(counts$V1, everyone)), function(d) rbind(d$V2, d$V3))
cited <- split(links$V2, factor(links$V1, everyone))
words <- as.character(seq_len(sizes[3]))

seconds <- function(sweeps) {
  system.time(
    lda::rtm.collapsed.gibbs.sampler(documents, cited, sizes[1], words, sweeps, 0.1, 0.1, 3)
  )[["elapsed"]]
}
cat((seconds(302) - seconds(2)) / 300)  # as many sweeps as a default fit of ours
