package org.gamelan.junit;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.AnnotationSupport;

/** Makes one test of each size that an {@link MpiTest} asks for. */
final class Jobs implements TestTemplateInvocationContextProvider {
  private static final int MOST_RANKS = 4096;

  private record Job(MpiTest test, int ranks) implements TestTemplateInvocationContext {
    @Override
    public String getDisplayName(int index) {
      return ranks == 1 ? "1 rank" : ranks + " ranks";
    }

    @Override
    public List<Extension> getAdditionalExtensions() {
      return List.of(new OnEveryRank(test, ranks));
    }
  }

  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return AnnotationSupport.isAnnotated(context.getTestMethod(), MpiTest.class);
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    MpiTest test =
        AnnotationSupport.findAnnotation(context.getTestMethod(), MpiTest.class).orElseThrow();
    List<Integer> sizes = IntStream.of(test.ranks()).boxed().toList();
    if (sizes.isEmpty() || sizes.stream().anyMatch(size -> size < 1 || size > MOST_RANKS)) {
      throw new ExtensionConfigurationException(
          "@MpiTest has ranks = %s. Give one or more sizes from 1 to %d."
              .formatted(sizes, MOST_RANKS));
    }
    if (test.options().length > 0 && !test.processes()) {
      throw new ExtensionConfigurationException(
          "@MpiTest has options, which threads cannot take. Add processes = true.");
    }
    return sizes.stream().map(size -> new Job(test, size));
  }
}
