# The experiments of the five papers behind Attune, for 'attune reproduce'. See docs/papers.md.
papers:
  - title: "Roesler and Bagheri 2021: word grounding"
    experiments:
      - name: percepts
        scenario: voice/classifier.yaml
        data: &ravdess {train: voice/ravdess/train.csv, test: voice/ravdess/test.csv}
        set: [voice.preset=paper]
        vary: ["column=emotion,intensity,gender", "voice.model.seed=1,2,3,4,5"]
        figures:
          - what: Emotion from a voice, % right
            published: 59.6
            reproduced: accuracy_percent, column=emotion
            note: Not reached. The paper gives the best of five trainings, on openEAR's features, whose values ours do not match.
          - what: Intensity, %
            published: 73.5
            reproduced: accuracy_percent, column=intensity
            note: The accuracies in its Table 1 average 61, not 73.5. Here and for gender, a dense network stands in for its CNN-LSTM.
          - what: Gender, %
            published: 89.8
            reproduced: accuracy_percent, column=gender

      - name: grounding
        scenario: grounding/paper.yaml
        seeds: 1-30
        set: [orders=1]
        figures:
          - what: Correct mappings of 22, from predicted percepts
            published: 15
            reproduced: predicted.paper.correct
            default: predicted.ours.correct
            note: >
              The percepts are drawn with the error rates of its Table 1. As printed, its Algorithm 2
              never finds "the" or "is", so they are given.
          - {what: False mappings, published: 13, reproduced: predicted.paper.false, default: predicted.ours.false}
          - {what: "Correct, with perfect emotion types", published: 22, reproduced: perfect.paper.correct, default: perfect.ours.correct}
          - {what: "False, with perfect emotion types", published: 1, reproduced: perfect.paper.false, default: perfect.ours.false}
          - {what: "The same after 60%: correct", published: 21, reproduced: perfect.paper.split_correct, default: perfect.ours.split_correct}
          - {what: "The same after 60%: false", published: 2, reproduced: perfect.paper.split_false, default: perfect.ours.split_false}
          - what: Sentences wholly right, %, from predicted percepts
            published: above the baseline
            reproduced: predicted.paper.sentences_percent
            default: predicted.ours.sentences_percent
            note: The paper has the values only in its Figure 5.
          - what: The same for its Bayesian baseline
            published: below the method
            reproduced: predicted.baseline.sentences_percent
            note: Its Gaussians are singular on one-hot classes, and it gives no priors, so ours differs.

      - name: early_grounding
        scenario: grounding/paper.yaml
        seeds: 1-30
        set: [orders=1, predicted.world.tutor.split=0.0642, perfect.world.tutor.split=0.0642]
        figures:
          - what: Correct after 20 situations, from predicted percepts
            published: about 12
            reproduced: predicted.paper.split_correct
            default: predicted.ours.split_correct
            note: Slower than published, for a reason that we have not found. The default confirms slowly by design.
          - {what: The same with perfect emotion types, published: 17, reproduced: perfect.paper.split_correct, default: perfect.ours.split_correct}

      - name: grounding_from_audio
        scenario: grounding/voices.yaml
        seeds: 1-10
        set: [orders=1]
        data: *ravdess
        figures:
          - what: Correct mappings, end to end from RAVDESS audio
            published: 15
            reproduced: lesson.paper.correct
            default: lesson.ours.correct
            note: Both hear Attune's default classifiers, which err less than the paper's.
          - {what: "False mappings, end to end", published: 13, reproduced: lesson.paper.false, default: lesson.ours.false}

  - title: "Veale, Briggs and Scheutz 2013: dialogue bias in speech recognition"
    experiments:
      - name: bias
        scenario: speech/paper.yaml
        seeds: 1-5
        vary: ["preset=paper,default", "score.expected=[yes],[no]"]
        figures:
          - what: '"Yes" is recognised sooner with bias, ms'
            published: 70
            reproduced: earlier_ms, preset=paper, score.expected=[yes]
            default: earlier_ms, preset=default, score.expected=[yes]
            note: The paper's are single trials, on recordings that we do not have. These voices are synthetic.
          - what: '"No", ms'
            published: 120
            reproduced: earlier_ms, preset=paper, score.expected=[no]
            default: earlier_ms, preset=default, score.expected=[no]
          - what: The control "joe" is taken for "no" with bias, %
            published: not in its one trial
            reproduced: control_mistaken_biased_percent, preset=paper, score.expected=[no]
            default: control_mistaken_biased_percent, preset=default, score.expected=[no]

  - title: "Stuijt 2010: tuning forks"
    experiments:
      - name: patterns
        scenario: intention/patterns.yaml
        seeds: 1-10
        vary: &presets ["preset=paper,default"]
        figures:
          - what: "Experiment 1: patterns found in a random walk, %"
            published: all, in one plot
            reproduced: &decided_as_published decided_percent, preset=paper
            default: &decided_by_default decided_percent, preset=default
            note: The thesis gives plots, and no rates. Its equation 3.1 is unbounded as printed, and is repaired.
          - &false_alarms
            what: False alarms in a run
            published: none shown
            reproduced: false_alarms, preset=paper
            default: false_alarms, preset=default
      - name: sequences
        scenario: intention/sequences.yaml
        seeds: 1-10
        vary: *presets
        figures:
          - what: "Experiment 2: sequences told apart by a second layer, %"
            published: both, in one plot
            reproduced: *decided_as_published
            default: *decided_by_default
            note: Its sinc filter looks into the future, so a leaky filter takes its place.
          - *false_alarms
      - name: dial
        scenario: intention/dial.yaml
        seeds: 1-10
        vary: *presets
        figures:
          - what: "Experiment 3: which of four turns of a dial, % right"
            published: one trial, in a plot
            reproduced: whole_percent, preset=paper
            default: whole_percent, preset=default
            note: >
              Not a true reproduction. Its recordings are unpublished, so the arm is simulated, and
              its context channel was made from the label, so that is left out.

  - title: "Powell 2022: voices, and planning with waves"
    experiments:
      - name: private_voices
        figures:
          - {what: "Chapter 3: self-disclosure, best of six networks, % right", published: 48.34, note: &private "Cannot be reproduced: the recordings are private."}
          - {what: "Chapter 3: stress, best of six networks, %", published: 59.35, note: *private}
          - {what: "Chapter 4: self-disclosure, F1 of the best SVM", published: 0.36, note: *private}
          - {what: "Chapter 4: F1 with attention", published: 0.83, note: *private}
          - {what: "Chapter 4: F1 without attention", published: 0.73, note: *private}
      - name: networks
        scenario: voice/classifier.yaml
        data: *ravdess
        set: [column=intensity, clips.blank=neutral, voice.blank=neutral, "voice.order=[neutral, normal, strong]", voice.copies=0]
        vary: ["voice.classifier=dense,cnn,lstm,cnn_lstm,hopfield,hopfield_cnn,attention,pooled", "voice.model.seed=1,2,3"]
        figures:
          - what: "Its networks on RAVDESS's three intensities instead: dense, %"
            published: above chance
            reproduced: accuracy_percent, voice.classifier=dense
            note: Always guessing the commonest gets 46.2.
          - {what: "CNN, %", published: above chance, reproduced: "accuracy_percent, voice.classifier=cnn"}
          - {what: "LSTM, %", published: above chance, reproduced: "accuracy_percent, voice.classifier=lstm"}
          - {what: "CNN-LSTM, %", published: above chance, reproduced: "accuracy_percent, voice.classifier=cnn_lstm"}
          - {what: "Hopfield, %", published: above chance, reproduced: "accuracy_percent, voice.classifier=hopfield"}
          - {what: "Hopfield-CNN, %", published: above chance, reproduced: "accuracy_percent, voice.classifier=hopfield_cnn"}
          - {what: "With attention, F1", published: the higher, reproduced: "macro_f1, voice.classifier=attention", note: "From the voice alone, with no faces."}
          - {what: "Without attention, F1", published: the lower, reproduced: "macro_f1, voice.classifier=pooled"}

      - name: open_field
        scenario: planning/paper/open_field.yaml
        vary: &planners ["planner.preset=paper,default"]
        figures:
          - &arrives
            what: "Chapter 5: the bump crosses an open field, %"
            published: arrives
            reproduced: arrived_percent, planner.preset=paper
            default: arrived_percent, planner.preset=default
            note: Nothing is random here, so one run tells all.
      - name: s_maze
        scenario: planning/paper/s_maze.yaml
        vary: *planners
        figures: [{<<: *arrives, what: "It follows an S-maze, %", note: ""}]
      - name: central_block
        scenario: planning/paper/central_block.yaml
        vary: *planners
        figures: [{<<: *arrives, what: "It goes round a block, %", note: ""}]
      - name: complex_maze
        scenario: planning/paper/complex_maze.yaml
        vary: *planners
        figures: [{<<: *arrives, what: "It solves a complex maze, %", note: These mazes are of our own drawing.}]
      - name: authors_maze
        scenario: planning/queries.yaml
        data: {map: maps/paper/complex_maze.map, queries: maps/paper/complex_maze.map.scen}
        vary: *planners
        figures:
          - {<<: *arrives, what: "It solves the authors' complex maze, %", note: ""}
          - what: Paths there that touch a wall
            published: none
            reproduced: wall_contacts, planner.preset=paper
            default: wall_contacts, planner.preset=default
            note: In the authors' own output too, the bump jumps across the corner of a wall.
      - name: heterogeneous
        scenario: planning/paper/heterogeneous.yaml
        seeds: 1-30
        figures:
          - {what: "It goes round the block with varied neurons, %", published: arrives, reproduced: arrived_percent, note: The thesis shows one network.}
      - name: annihilation
        scenario: planning/paper/annihilation.yaml
        figures:
          - {what: Spikes of two fronts that pass through each other, published: none, reproduced: inward_spikes}

  - title: "Noguchi, Iizuka, Yamamoto and Taguchi 2022: superposition"
    experiments:
      - name: superposition
        scenario: superposition/train.yaml
        vary: ["training_seed=1,2,3"]
        figures:
          - what: Own position from process 1, R²
            published: only plotted
            default: self_r2
            note: The paper's network takes hours to train, so these rows have only the default.
          - {what: "The other's position from process 2, by the same map, R²", published: "alike, by eye", default: other_r2}
          - {what: "The same with two unshared LSTMs, R²", default: unshared_r2, note: "Our control, for the paper's claim that sharing does it."}
          - {what: "Error of the decoded view, against the other's view", published: the lower, default: view_error, note: The paper only plots the values.}
          - {what: "The same against its own view", published: the higher, default: view_error_to_own}
          - {what: "Generated against true motion, r", published: 0.87 and 0.88, default: motion_r, note: Ours is the worse of the two axes.}
      - name: superposition_as_published
        scenario: superposition/train.yaml
        set: [preset=paper]
        slow: true
        figures:
          - {what: "The same, at the published size and length of training", published: 0.87 and 0.88, reproduced: motion_r, note: "It takes hours. [Figures](figures.md#superposition) has a shorter run."}
