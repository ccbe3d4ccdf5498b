package org.gamelan.junit;

import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Replaces JUnit's one call of a test method with a call on each rank. */
final class OnEveryRank implements ParameterResolver, InvocationInterceptor {
  private final MpiTest test;
  private final int ranks;

  OnEveryRank(MpiTest test, int ranks) {
    this.test = test;
    this.ranks = ranks;
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return Call.isRanksOwn(parameter.getParameter().getType());
  }

  /** No rank exists yet, so {@link Call} fills these in. */
  @Override
  @SuppressWarnings("NullAway") // JUnit allows null, and does not say so.
  public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    if (!parameter.getDeclaringExecutable().equals(context.getRequiredTestMethod())) {
      throw new ParameterResolutionException(
          "%s runs outside the job, so it cannot take a %s. Call it from the test method."
              .formatted(
                  parameter.getDeclaringExecutable().getName(),
                  parameter.getParameter().getType().getSimpleName()));
    }
    return null;
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> target,
      ExtensionContext context)
      throws Throwable {
    invocation.skip();
    var arguments = new ArrayList<@Nullable Object>();
    target.getArguments().forEach(arguments::add);
    var call = new Call(target.getExecutable(), target.getTarget().orElseThrow(), arguments);
    Optional<Path> folder = context.getConfigurationParameter(RankProcess.FOLDER, Path::of);
    if (!test.processes()) {
      ThreadRanks.run(ranks, call);
    } else if (folder.isPresent()) {
      RankProcess.run(call, new Exchange(folder.get()));
    } else {
      ProcessRanks.run(ranks, test.options(), call, context.getUniqueId());
    }
  }
}
